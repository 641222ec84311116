"""A stretch of video as thumbnails, which is all that the detectors look at."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from touchline.analysis.arrays import Floats, Indices, Mask, Times, within
from touchline.media.pictures import Pictures, Size
from touchline.timeline import Span

THUMBNAIL = Size(128, 72)
_COLOUR_BINS = [6, 6, 6]


@dataclass(frozen=True)
class Strip:
    """Thumbnails at rising times, not always evenly spaced."""

    times: Times
    pictures: Pictures
    palettes: Floats
    """Each picture's colour histogram, which sums to 1 and is blind to motion."""

    @classmethod
    def of(cls, thumbnails: Iterable[tuple[float, Pictures]]) -> Self:
        by_time = dict(thumbnails)
        times = sorted(by_time)
        pictures = np.array([by_time[time] for time in times], np.uint8)
        palettes = np.array([_palette(picture) for picture in pictures], np.float32)
        return cls(np.array(times), pictures, palettes)

    def __len__(self) -> int:
        return len(self.times)

    def during(self, span: Span) -> "Strip":
        return self.only(within(self.times, span))

    def only(self, part: slice | Mask) -> "Strip":
        return Strip(self.times[part], self.pictures[part], self.palettes[part])

    def filled_with(self, other: "Strip") -> "Strip":
        if not len(other):
            return self
        times, order = np.unique(np.concatenate([self.times, other.times]), return_index=True)
        pictures = np.concatenate([self.pictures, other.pictures])[order]
        return Strip(times, pictures, np.concatenate([self.palettes, other.palettes])[order])

    def nearest(self, times: Times) -> Indices:
        """The index of the thumbnail closest to each of `times`."""
        return np.searchsorted((self.times[1:] + self.times[:-1]) / 2, times)


def shrunk(pictures: Pictures, factor: int) -> Pictures:
    """A stack of pictures at 1/`factor` of the size, in one call."""
    count, height, width, _ = pictures.shape
    size = (width // factor, count * height // factor)
    small = cv2.resize(pictures.reshape(-1, width, 3), size, interpolation=cv2.INTER_AREA)
    return np.asarray(small, np.uint8).reshape(count, height // factor, width // factor, 3)


def _palette(picture: Pictures) -> Floats:
    counts = cv2.calcHist([picture[::2]], [0, 1, 2], None, _COLOUR_BINS, [0, 256] * 3).ravel()
    return np.asarray(counts / counts.sum(), np.float32)
