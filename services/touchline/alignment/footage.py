"""The reel and the match, as small grey pictures in memory.

The match is kept sparse and the reel dense, so that each picture of the match has its twin.
"""

import math
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from touchline.alignment.sampling import Video, greyed
from touchline.analysis.arrays import Floats, Indices, Times
from touchline.analysis.boundaries.detector import Boundary, find_boundaries
from touchline.analysis.shots import transitions
from touchline.analysis.strip import Strip
from touchline.media.pictures import Pictures, Size
from touchline.timeline import Span
from touchline.work import Executor, Progress

MATCH_RATE = 5
MATCH_PICTURE = Size(64, 36)

_REEL_PICTURE = Size(96, 54)  # finer, because it is resampled
_REEL_RATES = (10, 60)
_MATCH_TASK_SECONDS, _REEL_TASK_SECONDS = 120, 30
_CONTEXT_SECONDS = 1
_BLACK_ROWS = 4 * MATCH_RATE  # after each part, so that nothing is traced from one into the next
_JOLT_WINDOW = 9  # frames
_CUTTING_JOLT = 1.6
_NOISE = 0.5  # grey levels


@dataclass(frozen=True)
class Part(Span):
    rate: float
    shape: float


@dataclass(frozen=True)
class MatchFootage:
    """The parts laid end to end on one clock, with row n near n / MATCH_RATE seconds."""

    times: Times
    pictures: Pictures
    parts: Sequence[Part]


@dataclass(frozen=True)
class ReelFootage:
    rate: float
    pictures: Pictures
    shape: float
    boundaries: Sequence[Boundary]
    jolts: Floats
    """How many times more each frame differs from the last than the frames around it do."""

    @property
    def whole(self) -> Span:
        return Span(0, len(self.pictures) / self.rate)

    def frames_at(self, times: Times) -> Indices:
        return np.rint(times * self.rate).astype(np.intp).clip(0, len(self.pictures) - 1)

    def frames_around(self, times: Times) -> Indices:
        """The frame before each time and the frame after it, along a new last axis."""
        before = np.floor(times * self.rate).astype(np.intp)
        return np.add.outer(before, [0, 1]).clip(0, len(self.pictures) - 1)

    def cut_between(self, early: float, late: float) -> float | None:
        """The likeliest cut between the frames at these times. The reel's own ends count."""
        first, last = round(early * self.rate) + 1, round(late * self.rate)
        if first > last:
            return None
        if first <= 0 or last >= len(self.jolts):
            return 0.0 if first <= 0 else self.whole.end
        jolts = self.jolts[first : last + 1]
        return (first + int(jolts.argmax())) / self.rate if jolts.max() > _CUTTING_JOLT else None


def read_match(videos: Sequence[Video], executor: Executor, progress: Progress) -> MatchFootage:
    counts = [math.ceil(video.info.duration * MATCH_RATE) for video in videos]
    *firsts, total = accumulate((count + _BLACK_ROWS for count in counts), initial=0)
    tasks = [
        (video, ticks, first)
        for video, count, first in zip(videos, counts, firsts, strict=True)
        for ticks in _in_pieces(count, _MATCH_TASK_SECONDS * MATCH_RATE)
    ]
    times = np.arange(total) / MATCH_RATE
    pictures = np.zeros((total, MATCH_PICTURE.height, MATCH_PICTURE.width), np.uint8)
    progress("reading the match", 0)
    with closing(executor.map(_skim, tasks)) as skimmed:
        for done, (rows, their_times, their_pictures) in enumerate(skimmed, 1):
            times[rows], pictures[rows] = their_times, their_pictures
            progress("reading the match", done / len(tasks))
    parts = [
        Part(start, start + video.info.duration, float(video.info.frame_rate), video.shape)
        for video, start in zip(videos, (first / MATCH_RATE for first in firsts), strict=True)
    ]
    return MatchFootage(times, pictures, parts)


def read_reel(video: Video, executor: Executor, progress: Progress) -> ReelFootage:
    rate = float(np.clip(float(video.info.frame_rate), *_REEL_RATES))
    count = max(round(video.info.duration * rate), 1)
    tasks = _in_pieces(count, round(_REEL_TASK_SECONDS * rate))
    pictures = np.zeros((count, _REEL_PICTURE.height, _REEL_PICTURE.width), np.uint8)
    boundaries = []
    progress("reading the reel", 0)
    with closing(executor.map(partial(_watch, video, rate, count), tasks)) as watched:
        for ticks, (their_pictures, found) in zip(tasks, watched, strict=True):
            pictures[ticks] = their_pictures
            boundaries += found
            progress("reading the reel", ticks.stop / count)
    changes = transitions(boundaries, (), count / rate)
    return ReelFootage(rate, pictures, video.shape, changes, _jolts(pictures))


def _in_pieces(count: int, size: int) -> list[range]:
    return [range(first, min(first + size, count)) for first in range(0, count, size)]


def _skim(task: tuple[Video, range, int]) -> tuple[slice, Times, Pictures]:
    video, ticks, first = task
    times, pictures = video.sample(ticks, MATCH_RATE, skim=True)
    rows = slice(first + ticks.start, first + ticks.stop)
    return rows, times + first / MATCH_RATE, greyed(pictures, MATCH_PICTURE)


def _watch(video: Video, rate: float, count: int, ticks: range) -> tuple[Pictures, list[Boundary]]:
    margin = round(_CONTEXT_SECONDS * rate)
    wider = range(max(ticks.start - margin, 0), min(ticks.stop + margin, count))
    _, pictures = video.sample(wider, rate, skim=False)
    found = find_boundaries(Strip.of(zip(np.array(wider) / rate, pictures, strict=True)))
    ours = Span(ticks.start / rate, ticks.stop / rate)
    greys = greyed(pictures[ticks.start - wider.start :][: len(ticks)], _REEL_PICTURE)
    return greys, [boundary for boundary in found if ours.holds(boundary.middle)]


def _jolts(pictures: Pictures) -> Floats:
    steps = [cv2.norm(a, b, cv2.NORM_L1) / a.size for a, b in pairwise(pictures)]
    sizes = np.array([0, *steps], np.float32)
    around = sliding_window_view(np.pad(sizes, _JOLT_WINDOW // 2), _JOLT_WINDOW)
    # Not the median, which is still in slow motion, nor the largest, which may be another cut.
    return np.asarray(sizes / (np.sort(around, axis=1)[:, -3] + _NOISE), np.float32)
