"""From one board's readings to the match's periods and scores, if it is the match's. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass

from touchline.analysis.board.clock import Run, match_runs
from touchline.analysis.board.periods import is_stopped, periods_of
from touchline.analysis.board.reading import Reading
from touchline.analysis.board.scores import Sighting, scores_of
from touchline.analysis.board.steps import in_step
from touchline.timeline import PERIOD_MINUTES, Camera, Period, Score, Shot, Span
from touchline.timeline.broadcast import shot_index_at

_IN_STEP = 0.3  # of ordinary play
_LEGIBLE = 0.3  # of all readings, for the clock to count against the board
_IN_ORDER = 0.8
_DRIFT = 5  # seconds; a clock further out than this is that of another moment


@dataclass(frozen=True)
class History:
    periods: tuple[Period, ...] = ()
    scores: tuple[Score, ...] = ()


def history_of(readings: Sequence[Reading], shots: Sequence[Shot]) -> History:
    """Both are in order of time."""
    # A replay may carry an old score, and only a clock can vouch that it does not.
    live = [reading for reading in readings if not shots[shot_index_at(shots, reading.time)].replay]
    readings = sorted({*live, *(r for r in readings if r.clock is not None)}, key=lambda r: r.time)
    groups = in_step(readings)
    runs = match_runs(groups)
    if _span_the_play(runs, shots):
        periods = periods_of(runs, readings, [shot.start for shot in shots], shots[-1].end)
        sightings = [
            sighting
            for run, period in zip(runs, periods, strict=True)
            for sighting in _sightings(readings, run, period)
        ]
        return History(tuple(periods), tuple(scores_of(sightings)))
    grouped, in_order = sum(map(len, groups)), sum(len(run.readings) for run in runs)
    if grouped > _LEGIBLE * len(readings) and in_order < _IN_ORDER * grouped:
        return History()  # pieces in no order
    if not any(shot.camera in (Camera.WIDE, Camera.MEDIUM) for shot in shots):
        return History()  # words and numbers, with neither a clock nor play to vouch for them
    sightings = [Sighting(r.time, r.goals, r.time) for r in live if r.goals]
    return History(scores=tuple(scores_of(sightings)))


def _span_the_play(runs: Sequence[Run], shots: Sequence[Shot]) -> bool:
    live = [shot for shot in shots if not shot.replay] or shots
    play = [shot for shot in live if shot.camera is Camera.WIDE] or live
    spanned = sum(run.last - run.first for run in runs)
    return spanned >= _IN_STEP * sum(shot.duration for shot in play)


def _sightings(readings: Sequence[Reading], run: Run, period: Span) -> list[Sighting]:
    """Those of the period, less any that show the clock of another moment."""
    zero, before = run.kick_off - run.counts_from, 60 * PERIOD_MINUTES[run.number].start
    return [
        Sighting(reading.time, reading.goals, before + reading.time - run.kick_off)
        for reading in readings
        if reading.goals
        and (period.holds(reading.time) or run.first <= reading.time <= run.last)
        and (
            reading.clock is None or reading.in_step_with(zero, _DRIFT) or is_stopped(reading, run)
        )
    ]
