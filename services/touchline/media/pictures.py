"""Small upright pictures, as detectors and models see a video."""

from bisect import bisect_left
from collections.abc import Sequence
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
        small = self._reformatter.reformat(
            frame, *self._stored, format="rgb24", interpolation="AREA", threads=1
        )
        return np.ascontiguousarray(np.rot90(small.to_ndarray(), self._quarter_turns), np.uint8)


def read_stills(source: Source, info: VideoInfo, size: Size, times: Sequence[float]) -> Pictures:
    """The frames that start at `times`, which rise. Black where the recording has a gap."""
    shrink = Shrinker(info, size)
    stills = np.zeros((len(times), size.height, size.width, 3), np.uint8)
    with FrameReader(source, info) as reader:
        for time, frame in reader.read([Span(time, time + 2 * TIME_SLACK) for time in times]):
            stills[bisect_left(times, time - 2 * TIME_SLACK)] = shrink(frame)
    return stills
