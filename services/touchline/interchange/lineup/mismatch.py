"""Notices a feed that is of another match."""

from collections.abc import Sequence

from touchline.interchange.faults import fault, listed, named
from touchline.interchange.lineup.chance import best_shifts, evidence, is_marked
from touchline.interchange.lineup.scorelines import Goals, tally_differs
from touchline.interchange.lineup.sightings import Sighting
from touchline.interchange.lineup.teams import codes_of, names_of
from touchline.interchange.names import stands_for
from touchline.timeline import Feed, Kind, Timeline

# Logs of odds: enough to refuse a feed, to excuse its teams' names, and to outweigh a scoreboard.
_UNLIKELY, _LIKELY, _CERTAIN = -4, 2, 10
_CERTAIN_SHIFTED = 15  # more, since the best of many shifts is taken
_HARMLESS_SECONDS = 10  # a segment still holds the action when the clock is this far out
_BIG = (Kind.GOAL, Kind.SHOT, Kind.CARD)


def check_match(
    feed: Feed, parts: Sequence[Timeline], sightings: Sequence[Sighting], goals: Goals
) -> tuple[str, ...]:
    """Raises for another match's feed. Returns a warning if its clock is only a little out."""
    odds = evidence(parts, sightings)
    mismatch = odds < _CERTAIN and _mismatch(feed, parts, sightings, goals, odds)
    if not mismatch:
        return ()
    shifts, odds = best_shifts(parts, sightings)
    if odds < _CERTAIN_SHIFTED:
        raise fault(
            f"{feed.name} does not fit this video: {mismatch}; "
            "check that the feed is of this match, and any kick-off times that you gave"
        )
    moved = [
        f"{abs(by)} s {'later' if by > 0 else 'earlier'} in period {period}"
        for period, by in shifts.items()
        if by
    ]
    advice = f"{feed.name} would fit the video with kick-off about {listed(moved)}"
    if max(map(abs, shifts.values())) > _HARMLESS_SECONDS:
        raise fault(f"{advice}; give those kick-off times")
    return (f"{advice}.",)


def _mismatch(
    feed: Feed, parts: Sequence[Timeline], sightings: Sequence[Sighting], goals: Goals, odds: float
) -> str:
    if (by_goals := _by_goals(feed, goals)) or goals.confirmed:
        return by_goals
    return (
        tally_differs(feed, parts, sightings)
        or (_by_names(feed, parts) if odds < _LIKELY else "")
        or (_by_chance(parts, sightings) if odds <= _UNLIKELY else "")
    )


def _by_goals(feed: Feed, goals: Goals) -> str:
    """A short feed may list only some goals, so one that it lacks seldom counts against it."""
    lists_goals = any(event.kind == Kind.GOAL for event in feed.events)
    should_list = feed.thorough or (lists_goals and not goals.confirmed)
    if len(goals.denied) + len(goals.unlisted) * should_list <= goals.confirmed:
        return ""
    if goals.denied:
        told, score = goals.denied[0]
        return f"it has a {named(told)}, but the scoreboard stays at {score.home}-{score.away}"
    return f"the scoreboard shows a goal at {listed(goals.unlisted)}, and the feed has none there"


def _by_names(feed: Feed, parts: Sequence[Timeline]) -> str:
    """Codes follow no rule, so one that may be either team's is enough."""
    codes, names = codes_of(parts), names_of(feed)
    legible = all(any(c.isascii() and c.isalpha() for c in text) for text in (*codes, *names))
    if not (codes and len(names) == len(codes) and legible):
        return ""
    if any(stands_for(code, name) or stands_for(name, code) for code in codes for name in names):
        return ""
    return f"its teams are {listed(names)}, and the scoreboard's are {listed(codes)}"


def _by_chance(parts: Sequence[Timeline], sightings: Sequence[Sighting]) -> str:
    big = [sighting for sighting in sightings if sighting.told.kind.family in _BIG]
    missed = [sighting.told for sighting in big if not is_marked(parts[sighting.part], sighting)]
    goal = next((told for told in missed if told.kind == Kind.GOAL), None)
    return (
        f"only {len(big) - len(missed)} of its {len(big)} goals, shots and cards fall on an "
        "incident, as chance would have it" + (f", and its {named(goal)} does not" if goal else "")
    )
