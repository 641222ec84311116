"""Puts a feed's events into a timeline, each taking over the incident that it explains."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace

from touchline.timeline import (
    Event,
    FeedEvent,
    Kind,
    Replay,
    Span,
    Timeline,
    action_around,
    shot_index_at,
)

GRAVITY = (
    Kind.GOAL,
    Kind.DISALLOWED_GOAL,
    Kind.PENALTY,
    Kind.RED_CARD,
    Kind.SHOT_ON_TARGET,
    Kind.SHOT,
    Kind.SHOT_OFF_TARGET,
    Kind.YELLOW_CARD,
    Kind.CARD,
    Kind.FOUL,
    Kind.OFFSIDE,
    Kind.INCIDENT,
    Kind.FREE_KICK,
    Kind.CORNER,
    Kind.INDIRECT_FREE_KICK,
    Kind.SUBSTITUTION,
)
"""The kinds that can explain a reaction, gravest first. A throw-in explains none."""

_BEFORE_SECONDS, _AFTER_SECONDS = 10, 6  # how far an event may be from the incident it explains


@dataclass(frozen=True)
class Placed:
    """A feed's event at a time in a video."""

    told: FeedEvent
    time: float
    seen: Event | None = None
    """The video's own event that it is already known to be."""


def events_in(events: Sequence[Event], span: Span) -> Sequence[Event]:
    """Of events in order of time."""
    first = bisect_left(events, span.start, key=lambda event: event.time)
    return events[first : bisect_right(events, span.end, key=lambda event: event.time)]


def reach(time: float) -> Span:
    """Where the reaction to an event at this time is looked for."""
    return Span(time - _AFTER_SECONDS, time + _BEFORE_SECONDS)


def merged(timeline: Timeline, placed: Sequence[Placed]) -> Timeline:
    explained = _explained(timeline.events, placed)
    events, became = [], {}
    for index, each in enumerate(placed):
        seen = explained.get(index)
        events.append(_event(each, seen, timeline))
        if seen:
            became[seen] = events[-1]
    events += [event for event in timeline.events if event not in became]
    return replace(
        timeline,
        events=tuple(sorted(events, key=lambda event: event.time)),
        replays=tuple(_repointed(replay, timeline.events, became) for replay in timeline.replays),
    )


def _explained(seen: Sequence[Event], placed: Sequence[Placed]) -> dict[int, Event]:
    """The incident that each placed event takes, by the event's index."""
    explained = {index: each.seen for index, each in enumerate(placed) if each.seen}
    taken = set(explained.values())
    claims = [
        (GRAVITY.index(each.told.kind), abs(event.time - each.time), index, event)
        for index, each in enumerate(placed)
        if each.told.kind in GRAVITY
        for event in events_in(seen, reach(each.time))
        if can_be(event, each.told.kind)
    ]
    for *_, index, event in sorted(claims, key=lambda claim: claim[:3]):
        if index not in explained and event not in taken:
            explained[index] = event
            taken.add(event)
    return explained


def can_be(seen: Event, kind: Kind) -> bool:
    """A goal on the scoreboard stays one, whatever lesser event a feed has there."""
    return seen.label != Kind.GOAL or kind in (Kind.GOAL, Kind.DISALLOWED_GOAL)


def _event(placed: Placed, seen: Event | None, timeline: Timeline) -> Event:
    told, time = placed.told, round(placed.time, 3)
    action = Span(time, time)
    if timeline.shots:
        action = action_around(time, timeline.shots[shot_index_at(timeline.shots, time)])
    if not seen:
        return Event(time, told.kind, 0.0, action, (), told.team, told.player)
    label = seen.label if told.kind == Kind.INCIDENT else told.kind
    return Event(time, label, seen.score, action, seen.cues, told.team or seen.team, told.player)


def _repointed(replay: Replay, seen: Sequence[Event], became: dict[Event, Event]) -> Replay:
    if replay.action:
        for event in events_in(seen, replay.action):
            now = became.get(event)
            if now and now.time < replay.start and not replay.action.holds(now.time):
                return replace(replay, action=now.action)
    return replay
