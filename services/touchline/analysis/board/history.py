"""From one board's readings to the match's periods and scores, if it is the match's. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass

from touchline.analysis.board.clock import Run, match_runs
from touchline.analysis.board.periods import is_stopped, periods_of
from touchline.analysis.board.reading import Reading
from touchline.analysis.board.scores import Sighting, scores_of
from touchline.timeline import Span
from touchline.timeline.match import PERIOD_MINUTES, Period, Score

_IN_STEP = 0.5  # of the readings of a clock that runs
_LEGIBLE = 0.5  # of all readings, for the clock to be judged at all


@dataclass(frozen=True)
class History:
    periods: tuple[Period, ...] = ()
    scores: tuple[Score, ...] = ()


def history_of(readings: Sequence[Reading], cuts: Sequence[float], duration: float) -> History:
    """`readings` are in order of time, and `cuts` rise from 0."""
    runs = match_runs(readings)
    periods = periods_of(runs, readings, cuts, duration)
    clocks = [reading.clock for reading in readings if reading.clock is not None]
    in_step = sum(len(run.readings) for run in runs)
    if runs and in_step >= _IN_STEP * len(set(clocks)):
        sightings = [
            sighting
            for run, period in zip(runs, periods, strict=True)
            for sighting in _sightings(readings, run, period)
        ]
        return History(tuple(periods), tuple(scores_of(sightings)))
    if _has_running_clock(readings, clocks):
        return History()
    sightings = [Sighting(r.time, r.goals, r.time) for r in readings if r.goals]
    return History(scores=tuple(scores_of(sightings)))


def _has_running_clock(readings: Sequence[Reading], clocks: list[int]) -> bool:
    """If so, and it keeps no step, the video is pieces of the match in no order."""
    commonest = max(map(clocks.count, set(clocks)), default=0)
    return len(clocks) - commonest >= _LEGIBLE * len(readings)


def _sightings(readings: Sequence[Reading], run: Run, period: Span) -> list[Sighting]:
    """Those of the period, less any that show the clock of another moment."""
    zero, before = run.kick_off - run.counts_from, 60 * PERIOD_MINUTES[run.number].start
    return [
        Sighting(reading.time, reading.goals, before + reading.time - run.kick_off)
        for reading in readings
        if reading.goals
        and (period.holds(reading.time) or run.first <= reading.time <= run.last)
        and (reading.clock is None or reading.in_step_with(zero) or is_stopped(reading, run))
    ]
