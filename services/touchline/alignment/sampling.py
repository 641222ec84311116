"""Evenly spaced thumbnails of a video, without its black bars."""

from dataclasses import dataclass
from itertools import groupby
from typing import Self

import cv2
import numpy as np

from touchline.analysis.arrays import Floats, Times
from touchline.analysis.strip import THUMBNAIL
from touchline.media.frames import FrameReader
from touchline.media.pictures import Pictures, Shrinker, Size
from touchline.media.probe import VideoInfo
from touchline.media.source import Source
from touchline.timeline import Span

_SURVEY = Size(256, 256)
_SURVEYED_FRAMES = 16
_BLACK = 24  # grey levels
_BAR_BLACKNESS = 0.65  # of a bar's pixels; the rest may hold logos and captions
_WIDEST_BAR = 0.4
_LONGEST_HOLD_SECONDS = 1.0
_ROUGH_PIXELS = 640 * 360  # from here up, the thumbnails do not miss the deblocking filter


@dataclass(frozen=True)
class Video:
    source: Source
    info: VideoInfo
    across: float
    down: float
    """The share of the frame's width and height that lies between its bars."""

    @classmethod
    def surveyed(cls, source: Source, info: VideoInfo) -> Self:
        shrink, stills = Shrinker(info, _SURVEY), []
        with FrameReader(source, info, rough=True) as reader:
            for time in np.linspace(0, info.duration, _SURVEYED_FRAMES, endpoint=False):
                for _, frame in reader.read([Span(time, time + 0.25)], skim=True):
                    stills.append(shrink(frame).max(axis=2) < _BLACK)
                    break
        black = np.mean(stills, axis=0) if stills else np.zeros(_SURVEY)
        return cls(source, info, _between_bars(black.mean(0)), _between_bars(black.mean(1)))

    @property
    def shape(self) -> float:
        """Of the picture between the bars: its width over its height."""
        return self.info.width * self.across / (self.info.height * self.down)

    def sample(self, ticks: range, rate: float, *, skim: bool) -> tuple[Times, Pictures]:
        """The nearest frame to each tick, and its time. Black where the recording has a gap."""
        side, top = (
            round(size * (1 / share - 1) / 2)
            for size, share in zip(THUMBNAIL, (self.across, self.down), strict=True)
        )
        shrink = Shrinker(self.info, Size(THUMBNAIL.width + 2 * side, THUMBNAIL.height + 2 * top))
        times = np.array(ticks) / rate
        pictures = np.zeros((len(ticks), THUMBNAIL.height, THUMBNAIL.width, 3), np.uint8)
        misses = np.full(len(ticks), _LONGEST_HOLD_SECONDS)
        wanted, rough = times.copy(), self.info.width * self.info.height >= _ROUGH_PIXELS
        with FrameReader(self.source, self.info, rough=rough) as reader:
            frames = reader.read([Span(wanted[0], wanted[-1]).padded(0.5 / rate)], skim=skim)
            for tick, group in groupby(frames, lambda timed: round(timed.time * rate)):
                time, frame = min(group, key=lambda timed: abs(timed.time * rate - tick))
                # It also stands for the ticks that have no frame of their own.
                nearer = np.abs(wanted - time) < misses
                times[nearer], misses[nearer] = time, np.abs(wanted - time)[nearer]
                pictures[nearer] = shrink(frame)[top:, side:][: THUMBNAIL.height, : THUMBNAIL.width]
        return times, pictures


def greyed(pictures: Pictures, size: Size) -> Pictures:
    """One channel, since grading changes colours more than it changes shapes."""
    greys = (cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY) for picture in pictures)
    return np.array([cv2.resize(grey, size, interpolation=cv2.INTER_AREA) for grey in greys])


def _between_bars(blackness: Floats) -> float:
    """Bars come in pairs, which a night sky does not."""
    bar = int(np.argmin(np.minimum(blackness, blackness[::-1]) > _BAR_BLACKNESS)) / len(blackness)
    return 1 - 2 * bar if bar < _WIDEST_BAR else 1.0
