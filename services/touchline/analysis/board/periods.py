"""From runs of the clock to periods, which also cover the times when the board is away. Pure."""

from bisect import bisect_right
from collections.abc import Sequence

from touchline.analysis.board.clock import Run
from touchline.analysis.board.reading import Reading
from touchline.timeline import PERIOD_MINUTES, Period, Span

_LONGEST_AWAY = 120  # seconds; a goal's replays and celebrations
_LATEST_BOARD = 300  # after kick-off
_WHISTLE = 3  # after the board is last seen in added time
_TAIL = 15


def periods_of(
    runs: Sequence[Run], readings: Sequence[Reading], cuts: Sequence[float], duration: float
) -> list[Period]:
    """`cuts` rise from 0, and are where an editor may have joined two runs."""
    if not runs:
        return []
    limits = [_lined_up(run, cuts) for run in runs[1:]]
    lasts = [
        _last_seen(run, readings, until)
        for run, until in zip(runs, [*limits, duration], strict=True)
    ]
    starts = [_start(run, after, cuts) for run, after in zip(runs, [0, *lasts], strict=False)]
    periods = []
    for run, start, last, limit in zip(runs, starts, lasts, [*starts[1:], duration], strict=True):
        end = max(last + _WHISTLE, min(last + _LONGEST_AWAY, _full_time(run)))
        if end > limit or (limit == duration and end > duration - _TAIL):
            end = limit
        periods.append(Period(round(start, 2), round(end, 2), run.number, round(run.kick_off, 2)))
    return periods


def is_stopped(reading: Reading, run: Run) -> bool:
    """Whether the clock stands at the end of the run's period, as many do in added time."""
    return reading.clock == run.counts_from + 60 * PERIOD_MINUTES[run.number].duration


def _full_time(run: Run) -> float:
    return run.kick_off + 60 * PERIOD_MINUTES[run.number].duration


def _last_seen(run: Run, readings: Sequence[Reading], until: float) -> float:
    """The board may stay on into added time, with its clock stopped or in another form."""
    last = run.last
    if last > _full_time(run) + _WHISTLE:  # this clock runs on, so it has no other form
        return last
    for reading in readings[bisect_right(readings, last, key=lambda reading: reading.time) :]:
        if reading.time >= min(until, last + _LONGEST_AWAY):
            break
        if reading.time >= _full_time(run) and (reading.clock is None or is_stopped(reading, run)):
            last = reading.time
    return last


def _start(run: Run, after: float, cuts: Sequence[float]) -> float:
    if after <= run.kick_off and _kicks_off(run):
        return min(run.kick_off, run.first)
    if not after and run.first < _LONGEST_AWAY:
        return 0
    unseen = Span(max(after, run.first - _LONGEST_AWAY), run.first)
    cut = _cut_before(run.first, cuts)
    return cut if cut > unseen.start else unseen.middle


def _lined_up(run: Run, cuts: Sequence[float]) -> float:
    """The wait for a kick-off is not the period before, though its clock too stands at 45:00."""
    if not _kicks_off(run):
        return run.first
    return max(_cut_before(run.kick_off, cuts), run.kick_off - _TAIL)


def _kicks_off(run: Run) -> bool:
    return run.kick_off >= 0 and run.first - run.kick_off < _LATEST_BOARD


def _cut_before(time: float, cuts: Sequence[float]) -> float:
    return cuts[bisect_right(cuts, time) - 1]
