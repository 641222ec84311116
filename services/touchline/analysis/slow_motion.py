"""Slow motion made by holding frames, which shows as steps where nothing moves."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from touchline.analysis.strip import Strip

_WINDOW = 7  # steps: holds two moving ones even at a third of full speed
_LEAST_MOVEMENT = 0.6  # grey levels a step
_HELD_SHARE = 0.3  # of the movement around it
_LEAST_STEPS = 6
_SLOW = 0.7  # of the usual share of new pictures


class Cadence(NamedTuple):
    steps: int
    """From one frame to the very next, where there is movement to judge by."""
    held: int


def measure_cadence(strip: Strip, frame_seconds: float) -> Cadence:
    adjacent = np.flatnonzero(np.diff(strip.times) < 1.5 * frame_seconds)
    if len(adjacent) < _WINDOW:
        return Cadence(0, 0)
    sizes = np.array([cv2.absdiff(*strip.pictures[i : i + 2]).mean() for i in adjacent])
    # The second largest, because a key frame can make a still picture jump once.
    around = np.sort(sliding_window_view(sizes, _WINDOW), axis=1)[:, -2]
    around = np.pad(around, _WINDOW // 2, mode="edge")
    moving = around > _LEAST_MOVEMENT
    return Cadence(int(moving.sum()), int((moving & (sizes < _HELD_SHARE * around)).sum()))


def slowed(cadences: Sequence[Cadence]) -> list[bool]:
    """Which shots hold more frames than the rest: frame-rate conversion holds some in all."""
    fresh = [1 - held / steps if steps >= _LEAST_STEPS else None for steps, held in cadences]
    known = [share for share in fresh if share is not None]
    usual = float(np.percentile(known, 60)) if known else 0.0
    return [share is not None and share < _SLOW * usual for share in fresh]
