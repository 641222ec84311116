"""Frames that are shown more than once, as in slow motion or a converted frame rate."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from touchline.analysis.arrays import Floats, Mask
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
    adjacent = np.diff(strip.times) < 1.5 * frame_seconds
    moving, held = _judge_steps(_step_sizes(strip)[adjacent])
    return Cadence(int(moving.sum()), int(held.sum()))


def without_held_frames(strip: Strip) -> Strip:
    """Each picture once, so that a converted frame rate reads like the original."""
    sizes = _step_sizes(strip)
    _, held = _judge_steps(sizes)
    return strip.only(np.append(True, ~(held & (sizes < _LEAST_MOVEMENT))))


def slowed(cadences: Sequence[Cadence]) -> list[bool]:
    """Which shots hold more frames than the rest: frame-rate conversion holds some in all."""
    fresh = [1 - held / steps if steps >= _LEAST_STEPS else None for steps, held in cadences]
    known = [share for share in fresh if share is not None]
    usual = float(np.percentile(known, 60)) if known else 0.0
    return [share is not None and share < _SLOW * usual for share in fresh]


def _step_sizes(strip: Strip) -> Floats:
    steps = (
        cv2.norm(one, other, cv2.NORM_L1) / one.size for one, other in pairwise(strip.pictures)
    )
    return np.fromiter(steps, np.float32)


def _judge_steps(sizes: Floats) -> tuple[Mask, Mask]:
    """Which steps are amid movement, and which of those stand still."""
    around = np.zeros_like(sizes)
    if len(sizes) >= _WINDOW:
        # The second largest, because a cut or a key frame makes even a still picture jump once.
        second = np.sort(sliding_window_view(sizes, _WINDOW), axis=1)[:, -2]
        around = np.pad(second, _WINDOW // 2, mode="edge")
    moving = around > _LEAST_MOVEMENT
    return moving, moving & (sizes < _HELD_SHARE * around)
