"""Which stretches of a match's videos show which period."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from touchline.interchange.faults import fault
from touchline.interchange.times import MINUTE
from touchline.timeline import PERIOD_MINUTES, KickOff, MatchTime, Period, Timeline, clock

_LEAST_BREAK_SECONDS = 60
_LONGEST_EXTRA_SECONDS = 25 * MINUTE


def periods_of(
    timelines: Sequence[Timeline], kick_offs: Sequence[KickOff]
) -> list[tuple[Period, ...]]:
    """For each part: by the kick-offs where there are any, and else by the scoreboard."""
    seen = _counted_on(timelines)
    if not kick_offs:
        _check_order(timelines)
        return seen
    given = sorted(kick_offs, key=lambda kick_off: kick_off.period)
    _check(given, timelines)
    return _between([*given, *_seen_later(given[-1], seen)], timelines)


def regular_seconds(period: int) -> float:
    return PERIOD_MINUTES[period].duration * MINUTE


def _counted_on(timelines: Sequence[Timeline]) -> list[tuple[Period, ...]]:
    """Some clocks start each half at 0:00, so a part alone takes itself for the first half."""
    parts: list[tuple[Period, ...]] = []
    last: Period | None = None
    for timeline in timelines:
        periods = timeline.periods
        if last and periods and periods[0].number == 1:
            went_back = periods[0].start - periods[0].kick_off < (last.end - last.kick_off) / 2
            ahead = last.number - 1 + went_back
            if periods[-1].number + ahead in PERIOD_MINUTES:
                periods = tuple(replace(each, number=each.number + ahead) for each in periods)
        parts.append(periods)
        last = periods[-1] if periods else last
    return parts


def _check_order(timelines: Sequence[Timeline]) -> None:
    clocked = [(number, each) for number, each in enumerate(timelines, 1) if each.periods]
    for (number, first), (following, second) in pairwise(clocked):
        if first.teams and first.teams == second.teams and _comes_before(second, first):
            raise fault(
                f"Video {following} starts at {_opening(second).minute} and video {number} at "
                f"{_opening(first).minute}; give the videos in match order, or their kick-offs"
            )


def _comes_before(second: Timeline, first: Timeline) -> bool:
    """A clock that seems to go back may only have started again at 0:00 for a new period."""
    if _opening(second) >= _opening(first):
        return False
    if second.scores and first.scores:
        earlier, later = second.scores[0], first.scores[0]
        if earlier.home + earlier.away < later.home + later.away:
            return True
    if _opening(second).period > 1:
        return True
    played = sum(period.duration for period in second.periods if period.number == 1)
    return _opening(first).period > 1 and played > _LONGEST_EXTRA_SECONDS


def _opening(timeline: Timeline) -> MatchTime:
    period = timeline.periods[0]
    return MatchTime(period.number, max(period.start - period.kick_off, 0))


def _check(kick_offs: Sequence[KickOff], timelines: Sequence[Timeline]) -> None:
    for kick_off in kick_offs:
        name = f"The kick-off of period {kick_off.period}"
        if kick_off.period not in PERIOD_MINUTES:
            raise fault(f"There is no period {kick_off.period}; extra time is periods 3 and 4")
        if not 0 <= kick_off.part < len(timelines):
            raise fault(f"{name} is in video {kick_off.part + 1}, of {len(timelines)} given")
        duration = timelines[kick_off.part].duration
        if not (math.isfinite(kick_off.time) and kick_off.time < duration):
            raise fault(f"{name} is not in its video, which ends at {clock(duration)}")
    for first, second in pairwise(kick_offs):
        if first.period == second.period:
            raise fault(f"Period {first.period} has two kick-offs; give it one")
        if (first.part, max(first.time, 0)) >= (second.part, max(second.time, 0)):
            raise fault(
                f"The kick-off of period {second.period} is not after that of period "
                f"{first.period}; give the videos and the kick-offs in match order"
            )


def _seen_later(last: KickOff, seen: Sequence[Sequence[Period]]) -> list[KickOff]:
    """The scoreboard's kick-offs for the periods after the last that was given."""
    later: dict[int, KickOff] = {}
    earliest = (last.part, last.time + regular_seconds(last.period))
    for part, periods in enumerate(seen):
        for period in periods:
            if period.number > last.period and (part, period.kick_off) > earliest:
                later.setdefault(period.number, KickOff(period.number, part, period.kick_off))
    return list(later.values())


def _between(
    kick_offs: Sequence[KickOff], timelines: Sequence[Timeline]
) -> list[tuple[Period, ...]]:
    parts = []
    running: KickOff | None = None
    for part, timeline in enumerate(timelines):
        own = [kick_off for kick_off in kick_offs if kick_off.part == part]
        if running and (not own or _ends_before(running, own[0])):
            own.insert(0, running)
        edges = [max(kick_off.time, 0) for kick_off in own] + [timeline.duration]
        spans = zip(pairwise(edges), own, strict=True)
        parts.append(tuple(Period(*span, each.period, each.time) for span, each in spans))
        running = replace(own[-1], time=own[-1].time - timeline.duration) if own else None
    return parts


def _ends_before(running: KickOff, following: KickOff) -> bool:
    """Whether a part opens with the rest of a period, as when a recorder splits its files."""
    left = running.time + regular_seconds(running.period)
    return 0 < left <= following.time - _LEAST_BREAK_SECONDS
