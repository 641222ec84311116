"""Which frames to read: a few all through the play, and more wherever the board changes. Pure."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from touchline.analysis.board.reading import Reading
from touchline.analysis.signals import Signals
from touchline.timeline import Camera, Shot, Span, Timeline
from touchline.timeline.broadcast import shot_index_at

Readings = dict[float, Reading | None]
"""By the time of each frame that was looked at; None where the board was not in it."""

_FEWEST_FRAMES = 24
_SHORTEST_STEP, _LONGEST_STEP = 0.5, 15.0
_FINEST, _COARSEST = 0.3, 2.5  # seconds to which a change is timed
_SCOUTS = 24
_FEWEST_SCOUTS = 6
_LOST, _MOST_LOSSES = 4, 2  # wide frames in a row without the board
_BREAK = 60  # seconds without the board, which may be the end of a period


class Sampler:
    def __init__(self, signals: Signals, timeline: Timeline) -> None:
        self._signals, self._timeline = signals, timeline
        self._step = min(max(timeline.duration / _FEWEST_FRAMES, _SHORTEST_STEP), _LONGEST_STEP)
        self._precision = min(max(self._step / 4, _FINEST), _COARSEST)

    def spread(self) -> list[float]:
        """Evenly, and at both ends of live play: a goal shows just before its replay.

        Replays have their share too, since some boards stay on and change during them.
        """
        times = set()
        for replay, group in groupby(self._timeline.shots, key=lambda shot: shot.replay):
            shots = list(group)
            stretch = Span(shots[0].start, shots[-1].end)
            count = math.ceil(stretch.duration / self._step)
            times.update(self._signals.cheap_frames(stretch, count))
            brief = min(self._step, stretch.duration) / 4
            for start in () if replay else (stretch.start, stretch.end - brief):
                times.update(self._frame_in(Span(start, start + brief)))
        return sorted(times)

    def scouts(self) -> list[float]:
        """A few frames of ordinary play, in most of which the match's own board will be."""
        times = self.spread()
        live = [time for time in times if not self._shot_at(time).replay]
        enough = (some for some in (self._wide(times), live) if len(some) >= _FEWEST_SCOUTS)
        return evenly(next(enough, times), _SCOUTS)

    def lost(self, readings: Readings) -> list[float]:
        """Two frames early in each of the longest stretches of play after the board has gone."""
        stretches = groupby(self._wide(sorted(readings)), key=lambda time: not readings[time])
        losses = [list(times) for at, (away, times) in enumerate(stretches) if away and at]
        longest = sorted(losses, key=len, reverse=True)[:_MOST_LOSSES]
        return sorted(time for times in longest if len(times) >= _LOST for time in times[1:3])

    def closer(self, readings: Readings) -> list[float]:
        """A frame in the middle of each gap that may hide a change. Ask until there are none."""
        gaps = [gap for gap in _doubts(readings) if gap.duration > self._precision]
        times = {time for gap in gaps for time in self._frame_in(gap.padded(-gap.duration / 4))}
        return sorted(times - readings.keys())

    def _wide(self, times: list[float]) -> list[float]:
        shots = zip(times, map(self._shot_at, times), strict=True)
        return [time for time, shot in shots if shot.camera is Camera.WIDE and not shot.replay]

    def _shot_at(self, time: float) -> Shot:
        return self._timeline.shots[shot_index_at(self._timeline.shots, time)]

    def _frame_in(self, span: Span) -> list[float]:
        """A key frame, if there is one anywhere in it."""
        return self._signals.cheap_frames(span.padded(0.2 * span.duration), 1)


def evenly(times: Sequence[float], count: int) -> list[float]:
    """At most `count` of them, each from the middle of its share."""
    count = min(count, len(times))
    return [times[int((share + 0.5) * len(times) / count)] for share in range(count)]


def _doubts(readings: Readings) -> Iterator[Span]:
    """Between unlike readings; and where the board was away between them, beside each."""
    times = sorted(readings)
    seen = [(at, r) for at, time in enumerate(times) if (r := readings[time]) and r.goals]
    for (first, before), (second, after) in pairwise(seen):
        if not _agree(before, after):
            yield Span(before.time, times[first + 1])
            yield Span(times[second - 1], after.time)
    for at, _ in (*seen[:1], *seen[-1:]):
        yield from (Span(a, b) for a, b in pairwise(times[max(at - 1, 0) : at + 2]))


def _agree(before: Reading, after: Reading) -> bool:
    if before.goals != after.goals:
        return False
    if before.zero is None or after.zero is None or before.clock == after.clock:
        return after.time - before.time < _BREAK
    return after.in_step_with(before.zero)
