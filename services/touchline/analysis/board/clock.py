"""From readings of the clock to the stretches of video in which the match runs. Pure."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median

from touchline.analysis.board.reading import CLOCK_SLACK, Reading
from touchline.timeline import PERIOD_MINUTES

_LONGEST_ADDED = 20 * 60
_USUAL_ADDED = 12 * 60
_CORRECTION = 10  # seconds that an operator may set the clock back
_NEAR_KICK_OFF = 120
# What a way of numbering a run costs, in readings.
_UNUSUAL, _UNLIKELY = 0.25, 0.5


@dataclass(frozen=True)
class Run:
    """Readings whose clock keeps step with the video, placed in the match."""

    readings: Sequence[Reading]
    number: int
    kick_off: float
    counts_from: float
    """What the clock showed at kick-off: 45:00 in most second halves, and 0:00 in some."""

    @property
    def first(self) -> float:
        return self.readings[0].time

    @property
    def last(self) -> float:
        return self.readings[-1].time


def match_runs(groups: Sequence[list[Reading]]) -> list[Run]:
    """The groups that hold most readings and still tell one match, forwards.

    That leaves out misreads, and earlier moments shown again with their clock.
    """
    chains: list[tuple[float, int | None, Run]] = []
    for group in groups:
        earlier = list(enumerate(chains))
        for run, cost in _placings(group):
            ways: list[tuple[float, int | None]] = [
                (worth, index) for index, (worth, _, before) in earlier if _follows(before, run)
            ]
            if not _restarted(run) or group[0].half:
                ways.append((0, None))
            if ways:
                worth, index = max(ways, key=lambda way: way[0])
                chains.append((worth + len(group) - cost, index, run))
    runs = []
    index = max(range(len(chains)), key=lambda index: chains[index][0], default=None)
    while index is not None:
        _, index, run = chains[index]
        runs.append(run)
    return _rejoined(runs[::-1])


def _rejoined(runs: list[Run]) -> list[Run]:
    """An insert, or a burst of misreads, does not break a run."""
    joined = runs[:1]
    for run in runs[1:]:
        last = joined[-1]
        if run.number == last.number and abs(run.kick_off - last.kick_off) < CLOCK_SLACK:
            joined[-1] = replace(last, readings=[*last.readings, *run.readings])
        else:
            joined.append(run)
    return joined


def _placings(group: list[Reading]) -> Iterator[tuple[Run, float]]:
    """Each period that the group could be in, with the cost of supposing so."""
    zero = median(reading.zero for reading in group if reading.zero is not None)
    first, last = group[0].time - zero, group[-1].time - zero
    half = Counter(reading.half for reading in group).most_common(1)[0][0]
    said_added = group[0].in_added_time
    for number, minutes in PERIOD_MINUTES.items():
        start, end = 60 * minutes.start, 60 * minutes.end
        against_board = 2 * _UNLIKELY * (half is not None and (number - half) % 2)
        if start - _CORRECTION <= first < end + _LONGEST_ADDED:
            # 46:00 is most often the second half, but 91:00 is most often not extra time.
            in_added_time = first >= end
            cost = _UNUSUAL * (in_added_time != said_added) + _UNLIKELY * (number > 2)
            cost += 2 * _UNLIKELY * (last > end + _USUAL_ADDED)
            yield Run(group, number, zero + start, start), cost + against_board
        if start and first < end - start + _LONGEST_ADDED:
            cost = _UNLIKELY + _UNUSUAL * (number > 2) + len(group) / 2 * (first >= end - start)
            yield Run(group, number, zero, 0), cost + against_board


def _restarted(run: Run) -> bool:
    return run.number > 1 and not run.counts_from


def _follows(before: Run, run: Run) -> bool:
    if run.first <= before.last or run.number < before.number:
        return False
    if run.number == before.number:
        forwards = run.first - run.kick_off > before.last - before.kick_off - _CORRECTION
        return forwards and run.counts_from == before.counts_from
    if not _restarted(run):
        return True
    # A clock that goes back is a new period only if it is seen from the start or for long.
    seen = run.first - run.kick_off < _NEAR_KICK_OFF or run.last - run.first > 2 * _NEAR_KICK_OFF
    named = run.readings[0].half is not None
    return run.number == before.number + 1 and (seen or named) and not _fewer_goals(before, run)


def _fewer_goals(before: Run, run: Run) -> bool:
    """As when the interval shows the first half again from its kick-off."""
    then, now = ([sum(r.goals) for r in one.readings if r.goals] for one in (before, run))
    return bool(then and now) and max(now[:3]) < min(then[-3:])
