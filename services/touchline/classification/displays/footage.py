"""The explained clip's own pictures: upright, in their true shape, at any size."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np
from PIL import Image

from touchline.media.conform import conform, even
from touchline.media.frames import TIME_SLACK, FrameReader, Timed
from touchline.media.pacing import at_rate, steady_rate
from touchline.media.pictures import Pictures, Size
from touchline.media.probe import probe
from touchline.media.snapshots import read_picture
from touchline.media.source import Source
from touchline.media.writer import PictureFormat
from touchline.timeline import Span


class Still:
    span = Span(0, 0)

    def __init__(self, picture: Pictures) -> None:
        self._image = Image.fromarray(picture)
        self.size = Size(*self._image.size)

    def pictures(self, times: Sequence[float], size: Size) -> Generator[Pictures, None, None]:
        for _ in times:
            yield np.asarray(self._image.resize(size, Image.Resampling.LANCZOS))


class Recording:
    def __init__(self, source: Source, span: Span | None) -> None:
        self._source, self._info = source, probe(source)
        end = self._info.duration
        self.span = Span(max(span.start, 0), min(span.end, end)) if span else Span(0, end)
        self.size = Size(self._info.width, self._info.height)
        self.frame_rate: Fraction = steady_rate(self._info)

    def pictures(self, times: Sequence[float], size: Size) -> Generator[Pictures, None, None]:
        """The frames that start at the rising `times`."""
        with FrameReader(self._source, self._info) as reader:
            frames = reader.read([Span(time, time + 2 * TIME_SLACK) for time in times])
            for time in times:
                frame = next(frame for frame in frames if frame.time > time - TIME_SLACK)
                # One by one, or deinterlacing would blend distant frames.
                yield _rgb(next(self._conformed([frame], size)))

    def play(self, count: int, size: Size) -> Generator[Pictures, None, None]:
        """`count` pictures at `frame_rate`, from the start of `span`."""
        with FrameReader(self._source, self._info) as reader:
            frames = self._conformed(reader.read([self.span]), size)
            yield from map(_rgb, at_rate(frames, self.span.start, count, self.frame_rate))

    def _conformed(self, frames: Iterable[Timed], size: Size) -> Iterator[Timed]:
        exact = replace(self._info, width=size.width, height=size.height)  # or rounding adds bars
        return conform(frames, exact, PictureFormat(*size, self.frame_rate))


Footage = Still | Recording


def open_footage(source: Source, span: Span | None) -> Footage:
    picture = read_picture(source)
    return Recording(source, span) if picture is None else Still(picture)


def fitted(size: Size, box: Size) -> Size:
    """The largest size of that shape, with even sides, that fits in the box."""
    scale = min(box.width / size.width, box.height / size.height)
    return Size(even(size.width * scale), even(size.height * scale))


def _rgb(timed: Timed) -> Pictures:
    return np.asarray(timed.frame.to_ndarray(format="rgb24"), np.uint8)
