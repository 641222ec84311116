"""Works out which period each typed time is in, from the sheet as a whole."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from touchline.interchange.faults import fault, located, quoted
from touchline.interchange.times import LONGEST_PERIOD_SECONDS, MINUTE, Reading
from touchline.timeline import PERIOD_MINUTES, FeedEvent, Kind, MatchTime

_USUAL_ADDED_SECONDS = {1: 8 * MINUTE, 2: 15 * MINUTE, 3: 4 * MINUTE}
_MOST_ADDED_SECONDS = 15 * MINUTE
_DISORDER_SECONDS = 90  # rows are often this far out of order
_HALF_TIME = MatchTime(2, -math.inf)


@dataclass(frozen=True)
class Typed:
    place: str
    text: str
    reading: Reading
    half: int | None
    """Where a column, a heading or the time itself says."""
    after_break: bool = False
    """Whether a row for half-time stands just above it."""
    from_zero: bool = False
    """Whether it is written as SoccerNet does, `2 - 02:13`, counting each half from zero."""


def timed(name: str, rows: Sequence[Typed]) -> list[FeedEvent]:
    """An event for each row, with nothing but its time and place filled in."""
    shown = {_restarts(row) for row in rows}
    restarts = False not in shown and (True in shown or any(row.from_zero for row in rows))
    writes_added = any(row.reading.added_to for row in rows)
    events = []
    for row in rows:
        with located(name, row.place):
            events.append(_timed(row, restarts, writes_added))
    return _settled(events, next((i for i, row in enumerate(rows) if row.after_break), None))


def _settled(events: list[FeedEvent], half_time: int | None) -> list[FeedEvent]:
    """Without the readings that would put rows out of order, if they are in one."""
    options = [sorted(filter(None, (event.time, event.otherwise))) for event in events]
    if half_time is not None:
        options.insert(half_time, [_HALF_TIME])
    # A live ticker has the latest first. With one sure row or none, nothing says which it is.
    if len({times[0] for times in options if len(times) == 1}) < 2:
        return events
    bounds = _bounds(options) or _bounds(options[::-1])[::-1]
    if not bounds:
        return events
    if half_time is not None:
        del bounds[half_time]
    return [
        replace(event, time=soonest, otherwise=None) if soonest == last else event
        for event, (soonest, last) in zip(events, bounds, strict=True)
    ]


def _restarts(row: Typed) -> bool | None:
    """Whether its clock starts the half from zero. None if, as with 47:13, it may or may not."""
    if not row.half or row.half == 1 or row.reading.added_to:
        return None
    minutes = PERIOD_MINUTES[row.half]
    if row.reading.seconds < (minutes.start - 1) * MINUTE:
        return True
    return None if row.reading.seconds < minutes.duration * MINUTE + _MOST_ADDED_SECONDS else False


def _timed(row: Typed, restarts: bool, writes_added: bool) -> FeedEvent:
    reading, period = row.reading, row.half or row.reading.period
    time = reading.within(period)
    if row.half and (_restarts(row) or (restarts and reading.added_to in (None, 1))):
        time = MatchTime(period, reading.seconds)
    elif reading.added_to and reading.added_to != period:
        raise fault(f"{quoted(row.text)} is not in period {period}; correct the time or the half")
    regular = PERIOD_MINUTES[period].duration * MINUTE
    if time.seconds > min(LONGEST_PERIOD_SECONDS, regular + 2 * _MOST_ADDED_SECONDS):
        where = f"period {period}" if row.half else "a match"
        raise fault(f"{quoted(row.text)} is past the end of {where}; write 67', 45+2 or 47:13")
    event = FeedEvent(time, Kind.INCIDENT, doubt=reading.doubt, place=row.place)
    if row.half or reading.added_to or period == 1 or time.seconds >= _MOST_ADDED_SECONDS:
        return event
    added = reading.within(period - 1)
    if period == 3:  # most matches have no extra time, so 93' is added time
        likely = not writes_added and time.seconds < 5 * MINUTE
        return replace(event, time=added, otherwise=time, likely=likely)
    unusual = time.seconds > _USUAL_ADDED_SECONDS[period - 1]
    return replace(event, otherwise=added, likely=writes_added or unusual or event.doubt >= MINUTE)


def _bounds(options: Sequence[list[MatchTime]]) -> list[tuple[MatchTime, MatchTime]]:
    """The soonest and last reading of each row that keeps them in order. Empty if none does."""

    def earliest(before: MatchTime, times: list[MatchTime]) -> MatchTime:
        return next((time for time in times if _follows(time, before)), times[-1])

    def latest(after: MatchTime, times: list[MatchTime]) -> MatchTime:
        return next((time for time in times[::-1] if _follows(after, time)), times[0])

    soonest = list(accumulate(options, earliest, initial=MatchTime(1, 0)))[1:]
    last = list(accumulate(options[::-1], latest, initial=MatchTime(5, 0)))[:0:-1]
    in_order = all(_follows(later, earlier) for earlier, later in pairwise(soonest))
    return list(zip(soonest, last, strict=True)) if in_order else []


def _follows(later: MatchTime, earlier: MatchTime) -> bool:
    return later >= replace(earlier, seconds=earlier.seconds - _DISORDER_SECONDS)
