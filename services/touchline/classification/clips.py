"""The frames of a file that a classifier sees, chosen and sized as SoccerLens does it."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from touchline.classification.classifier import Clip
from touchline.errors import InvalidArgumentError
from touchline.media.continuity import check_clock
from touchline.media.pictures import Pictures, Size
from touchline.media.probe import VideoInfo, probe
from touchline.media.snapshots import FrameFinder, read_picture
from touchline.media.source import Source, is_picture_name
from touchline.timeline import Span

PICTURE = Size(224, 224)

_COUNTED_SECONDS = 120  # past this, frames are spread by the clock, so that few packets are read


def read_clip(source: Source, frames: int, span: Span | None = None) -> Clip:
    """Exactly `frames` frames, spread over `span` or the whole file. A still is repeated."""
    if (still := read_picture(source)) is not None:
        return Clip(np.stack([_resized(still, PICTURE)] * frames), (0.0,) * frames)
    info = _probe(source)
    check_clock(source, info)
    with FrameFinder(source, info) as finder:
        wanted = _times(finder, info, _within(source, info, span), frames)
        found = {t: _resized(picture, PICTURE) for t, picture in finder.pictures(sorted({*wanted}))}
    if not found:
        raise InvalidArgumentError(
            f"{source.name} has no picture that can be decoded there; export it again."
        )
    times = tuple(min(found, key=lambda t: abs(t - time)) for time in wanted)
    return Clip(np.stack([found[time] for time in times]), times)


def middles(count: int, frames: int) -> NDArray[np.int64]:
    """The middle index of each of `frames` equal runs of `count` frames."""
    edges = np.linspace(0, count, frames + 1).astype(np.int64)
    return np.asarray((edges[:-1] + edges[1:] - 1) // 2).clip(min=0)


def squeezed(pictures: Pictures, size: Size) -> Pictures:
    """A clip's pictures at the size that a head's vectors are embedded at."""
    return np.stack([_resized(picture, size) for picture in pictures])


def _resized(picture: Pictures, size: Size) -> Pictures:
    return np.asarray(Image.fromarray(picture).resize(size, Image.Resampling.BICUBIC))


def _probe(source: Source) -> VideoInfo:
    try:
        return probe(source)
    except InvalidArgumentError as error:
        if not is_picture_name(source.name):
            raise
        raise InvalidArgumentError(
            f"{source.name} is not a readable picture; export it again, as a JPEG, PNG or GIF."
        ) from error


def _within(source: Source, info: VideoInfo, span: Span | None) -> Span:
    whole = Span(0, info.duration)
    if span is None:
        return whole
    if not (span.duration > 0 and span.overlap(whole)):
        until = "s on" if span.end == np.inf else f"to {span.end:g} s"
        raise InvalidArgumentError(
            f"{source.name} has nothing from {span.start:g} {until}; give a range "
            f"within its {info.duration:g} s."
        )
    return Span(max(span.start, 0), min(span.end, info.duration))


def _times(finder: FrameFinder, info: VideoInfo, span: Span, frames: int) -> list[float]:
    if span.duration <= _COUNTED_SECONDS:
        starts = finder.starts(span)
        return [starts[index] for index in middles(len(starts), frames)] if starts else []
    step = float(1 / info.frame_rate)
    ticks = span.start + step * middles(round(span.duration / step), frames)
    # The first picture stands in where the recording has none.
    return [next(iter(finder.starts(Span(tick, tick + step))), 0.0) for tick in ticks.tolist()]
