"""Puts a feed's events into a timeline, each taking over the incident that it explains."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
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

GRAVITY = {
    kind: rank
    for rank, kind in enumerate(
        (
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
    )
}
"""The kinds that can explain a reaction, gravest first. A throw-in explains none."""

GOALS = (Kind.GOAL, Kind.DISALLOWED_GOAL)

# From an event to the incident that analysis makes of it (SoccerHigh's train split).
_EARLY_SECONDS, _SOON_SECONDS, _LATE_SECONDS = 6, 10, 25
_CELEBRATION_SECONDS, _GOAL_REPLAYS_SECONDS = 40, 60


@dataclass(frozen=True)
class Placed:
    """A feed's event at a time in a video."""

    told: FeedEvent
    time: float
    seen: Event | None = None
    """The video's own event that it is already known to be."""
    guessed: bool = False
    """Whether nothing in the video marks it, within the minute that the feed gives."""


def events_in(events: Sequence[Event], span: Span) -> Sequence[Event]:
    """Of events in order of time."""
    first = bisect_left(events, span.start, key=lambda event: event.time)
    return events[first : bisect_right(events, span.end, key=lambda event: event.time)]


def reach(kind: Kind, time: float) -> Span:
    """Where the reaction to an event is looked for."""
    after = _CELEBRATION_SECONDS if kind == Kind.GOAL else _SOON_SECONDS
    return Span(time - _EARLY_SECONDS, time + after)


def can_be(seen: Event, kind: Kind) -> bool:
    """A goal on the scoreboard stays one, whatever lesser event a feed has there."""
    return seen.label not in GOALS or kind in GOALS


def merged(timeline: Timeline, placed: Sequence[Placed], thorough: bool) -> Timeline:
    explained = _explained(timeline.events, placed, thorough)
    events = [_event(each, explained.get(index), timeline) for index, each in enumerate(placed)]
    became = {seen: events[index] for index, seen in explained.items()}
    goals = sorted((e for e in events if e.label == Kind.GOAL), key=lambda event: event.time)
    for goal in goals:
        for seen in events_in(timeline.events, reach(Kind.GOAL, goal.time)):
            if seen.label == Kind.INCIDENT:  # the celebration
                became.setdefault(seen, goal)
    events += [event for event in timeline.events if event not in became]
    return replace(
        timeline,
        events=tuple(sorted(events, key=lambda event: event.time)),
        replays=tuple(_repointed(r, timeline.events, became, goals) for r in timeline.replays),
    )


def _explained(seen: Sequence[Event], placed: Sequence[Placed], thorough: bool) -> dict[int, Event]:
    """The incident that each placed event takes, by the event's index."""
    explained = {index: each.seen for index, each in enumerate(placed) if each.seen}
    taken = set(explained.values())
    claims = [
        (rank, index, event)
        for index, each in enumerate(placed)
        if each.told.kind in GRAVITY and not each.guessed
        for rank, event in _claims(each, seen, thorough)
    ]
    for _, index, event in sorted(claims, key=lambda claim: claim[:2]):
        if index not in explained and event not in taken:
            explained[index] = event
            taken.add(event)
    return explained


def _claims(
    placed: Placed, seen: Sequence[Event], thorough: bool
) -> Iterator[tuple[tuple[float, ...], Event]]:
    """Each with its rank, lowest first. If the feed has nothing since, a late reaction counts."""
    kind, near = placed.told.kind, reach(placed.told.kind, placed.time)
    far = Span(near.start, max(near.end, placed.time + _LATE_SECONDS * thorough))
    for event in events_in(seen, far):
        if can_be(event, kind):
            nearness = -event.score if kind == Kind.GOAL else abs(event.time - placed.time)
            yield (event.time > near.end, GRAVITY[kind], nearness), event


def _event(placed: Placed, seen: Event | None, timeline: Timeline) -> Event:
    told, time = placed.told, round(placed.time, 3)
    action = Span(time, time)
    if timeline.shots:
        action = action_around(time, timeline.shots[shot_index_at(timeline.shots, time)])
    if not seen:
        return Event(time, told.kind, 0.0, action, (), told.team, told.player)
    # Someone typing as they watch has written the goal down before the review.
    taken_back = seen.label == Kind.DISALLOWED_GOAL and told.doubt > 0
    label = seen.label if taken_back or told.kind == Kind.INCIDENT else told.kind
    return Event(time, label, seen.score, action, seen.cues, told.team or seen.team, told.player)


def _repointed(
    replay: Replay, seen: Sequence[Event], became: dict[Event, Event], goals: Sequence[Event]
) -> Replay:
    """Pointed at the event that took its incident, or at the goal that was just scored."""
    incidents = events_in(seen, replay.action) if replay.action else ()
    just_scored = events_in(goals, Span(replay.start - _GOAL_REPLAYS_SECONDS, replay.start))
    for event in (*just_scored[-1:], *(became[each] for each in incidents if each in became)):
        if replay.action and replay.action.holds(event.time):
            break
        if event.time < replay.start:
            return replace(replay, action=event.action)
    return replay
