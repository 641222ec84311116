"""Small upright pictures, as detectors and models see a video."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from av.video.frame import VideoFrame
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

from touchline.media.frames import TIME_SLACK, FrameReader
from touchline.media.probe import VideoInfo
from touchline.media.source import Source
from touchline.timeline import Span

Pictures = NDArray[np.uint8]
"""RGB, as (height, width, 3) or a stack of those."""

Grey = NDArray[np.uint8]
"""Brightness alone, as (height, width)."""


class Size(NamedTuple):
    width: int
    height: int


class Shrinker:
    """Squeezes whole frames to one size, whatever their shape. For one thread at a time."""

    def __init__(self, info: VideoInfo, size: Size) -> None:
        self._quarter_turns = info.rotation // 90
        self._stored = Size(size.height, size.width) if self._quarter_turns % 2 else size
        self._reformatter = VideoReformatter()

    def __call__(self, frame: VideoFrame) -> Pictures:
        return self._convert(frame, "rgb24", "AREA")

    def grey(self, frame: VideoFrame) -> Grey:
        """With a filter that keeps lettering sharp, whether it shrinks or grows."""
        return self._convert(frame, "gray", "BICUBIC")

    def _convert(self, frame: VideoFrame, layout: str, interpolation: str) -> NDArray[np.uint8]:
        small = self._reformatter.reformat(
            frame, *self._stored, format=layout, interpolation=interpolation, threads=1
        )
        return np.ascontiguousarray(np.rot90(small.to_ndarray(), self._quarter_turns), np.uint8)


def read_stills(source: Source, info: VideoInfo, size: Size, times: Sequence[float]) -> Pictures:
    """The frames that start at `times`, which rise. Black where the recording has a gap."""
    shrink = Shrinker(info, size)
    stills = np.zeros((len(times), size.height, size.width, 3), np.uint8)
    for index, frame in _frames_at(source, info, times):
        stills[index] = shrink(frame)
    return stills


def read_greys(
    source: Source, info: VideoInfo, size: Size, times: Sequence[float]
) -> Iterator[tuple[float, Grey]]:
    """Each of the rising `times` at which a frame starts, with that frame."""
    shrink = Shrinker(info, size)
    for index, frame in _frames_at(source, info, times):
        yield times[index], shrink.grey(frame)


def _frames_at(
    source: Source, info: VideoInfo, times: Sequence[float]
) -> Iterator[tuple[int, VideoFrame]]:
    with FrameReader(source, info) as reader:
        for time, frame in reader.read([Span(time, time + 2 * TIME_SLACK) for time in times]):
            yield bisect_left(times, time - 2 * TIME_SLACK), frame
