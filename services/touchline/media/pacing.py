"""Pictures at a steady rate, whatever the file's own."""

import math
from collections.abc import Iterator
from fractions import Fraction

from touchline.media.frames import Timed
from touchline.media.probe import VideoInfo

_MIN_FRAME_RATE, _MAX_FRAME_RATE = 10, 60


def steady_rate(info: VideoInfo) -> Fraction:
    """The steady rate at which a part is shown."""
    if info.frame_rate < _MIN_FRAME_RATE:  # the mere average of a rate that varies
        return Fraction(_MAX_FRAME_RATE, 2)
    return info.frame_rate / math.ceil(info.frame_rate / _MAX_FRAME_RATE)


def at_rate(pictures: Iterator[Timed], start: float, count: int, rate: Fraction) -> Iterator[Timed]:
    """Exactly `count` evenly spaced pictures, timed from `start`. Each is held until the next."""
    showing, upcoming = next(pictures), next(pictures, None)
    for slot in range(count):
        while upcoming is not None and round((upcoming.time - start) * rate) <= slot:
            showing, upcoming = upcoming, next(pictures, None)
        yield Timed(float(slot / rate), showing.frame)
