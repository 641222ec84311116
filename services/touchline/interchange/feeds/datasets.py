"""Turns kloppy's events into a feed, mending what its readers leave out or disagree on."""

from collections.abc import Iterator
from typing import Any

from kloppy.domain import (  # type: ignore[import-untyped]
    CardType,
    EventType,
    PassResult,
    Provider,
    SetPieceQualifier,
    SetPieceType,
    ShotResult,
)

from touchline.interchange.faults import listed, shoot_out
from touchline.interchange.feeds.documents import Document
from touchline.interchange.times import LONGEST_PERIOD_SECONDS
from touchline.timeline import PERIOD_MINUTES, SIDES, Feed, FeedEvent, Kind, MatchTime

_SET_PIECES = {
    SetPieceType.PENALTY: Kind.PENALTY,
    SetPieceType.CORNER_KICK: Kind.CORNER,
    SetPieceType.GOAL_KICK: Kind.GOAL_KICK,
    SetPieceType.KICK_OFF: Kind.KICK_OFF,
    SetPieceType.THROW_IN: Kind.THROW_IN,
    SetPieceType.FREE_KICK: Kind.FREE_KICK,
}
_SHOTS = {
    ShotResult.GOAL: Kind.GOAL,
    ShotResult.OWN_GOAL: Kind.GOAL,
    ShotResult.SAVED: Kind.SHOT_ON_TARGET,
    ShotResult.OFF_TARGET: Kind.SHOT_OFF_TARGET,
    ShotResult.POST: Kind.SHOT_OFF_TARGET,
}
_CARDS = {
    CardType.FIRST_YELLOW: Kind.YELLOW_CARD,
    CardType.SECOND_YELLOW: Kind.RED_CARD,
    CardType.RED: Kind.RED_CARD,
}
_TYPES = {
    EventType.FOUL_COMMITTED: Kind.FOUL,
    EventType.SUBSTITUTION: Kind.SUBSTITUTION,
    EventType.BALL_OUT: Kind.BALL_OUT,
}
# Events that kloppy passes on under the provider's own name.
_GENERIC = {
    "card": Kind.CARD,
    "goaldisallowed": Kind.DISALLOWED_GOAL,
    "goalkick": Kind.GOAL_KICK,
    "offside": Kind.OFFSIDE,
    "offsides": Kind.OFFSIDE,
}
_WYSCOUT_CARDS = {"red_card": Kind.RED_CARD, "yellow_card": Kind.YELLOW_CARD}
_WYSCOUT_OWN_GOAL, _DATAFACTORY_OWN_GOAL = {"id": 102}, 10
_SAME_EVENT_SECONDS = 10
_EARLIEST_SECONDS = -60


def feed_of(document: Document, dataset: Any) -> Feed:
    provider, sides = dataset.metadata.provider, list(dataset.metadata.teams)
    names = [team.name or side for team, side in zip(sides, SIDES, strict=True)]
    starts = _kick_offs(dataset) if provider == Provider.METRICA else {}
    events: list[FeedEvent] = []
    untimed, kicks = [], 0
    for event in dataset.events:
        own_goal = _is_own_goal(event, provider)
        kinds = [Kind.GOAL] if own_goal else list(_kinds(event, provider))
        if not kinds:
            continue
        period, place = event.period.id, f"event {str(event.event_id)[:40]}"
        seconds = event.timestamp.total_seconds() - starts.get(period, 0)
        if period not in PERIOD_MINUTES:
            kicks += 1
        elif not _EARLIEST_SECONDS <= seconds <= LONGEST_PERIOD_SECONDS:
            untimed.append(f"the {kinds[-1].words} ({place})")
        else:
            team = names[sides.index(event.team) != own_goal] if event.team else ""
            time = MatchTime(period, max(seconds, 0))
            events += [
                FeedEvent(time, kind, team, _name(event.player), place=place) for kind in kinds
            ]
    warnings = shoot_out(document.name, kicks)
    if untimed:
        warnings += (f"{document.name} has no time in the match for {listed(untimed)}.",)
    return Feed(document.name, _once_each(events), _teams(document, sides, provider), warnings)


def _kinds(event: Any, provider: Any) -> Iterator[Kind]:
    pieces = [q.value for q in event.qualifiers or () if isinstance(q, SetPieceQualifier)]
    restart = next((kind for piece, kind in _SET_PIECES.items() if piece in pieces), None)
    if restart and event.event_type == EventType.PASS:
        # As in SoccerNet, on which styles are fitted, a direct free kick is one struck at goal.
        yield Kind.INDIRECT_FREE_KICK if restart == Kind.FREE_KICK else restart
    if event.event_type == EventType.SHOT:
        yield from filter(None, [restart])
        yield _SHOTS.get(event.result, Kind.SHOT)
    elif event.event_type == EventType.CARD:
        yield _CARDS.get(event.card_type, Kind.CARD)
    elif event.event_type in _TYPES:
        yield _TYPES[event.event_type]
    elif event.result == PassResult.OFFSIDE:
        yield Kind.OFFSIDE
    elif event.event_type == EventType.GENERIC and event.event_name.lower() in _GENERIC:
        yield _GENERIC[event.event_name.lower()]
    if provider == Provider.WYSCOUT and event.event_type == EventType.FOUL_COMMITTED:
        told = event.raw_event.get("type", {}).get("secondary", ())
        yield from [kind for word, kind in _WYSCOUT_CARDS.items() if word in told][:1]


def _is_own_goal(event: Any, provider: Any) -> bool:
    if provider == Provider.WYSCOUT and event.event_type != EventType.BALL_OUT:
        tagged = _WYSCOUT_OWN_GOAL in (event.raw_event or {}).get("tags", ())
        return tagged or event.result == ShotResult.OWN_GOAL
    if provider == Provider.DATAFACTORY and event.event_type == EventType.SHOT:
        return bool(event.raw_event["type"] == _DATAFACTORY_OWN_GOAL)
    return bool(event.result == ShotResult.OWN_GOAL)


def _kick_offs(dataset: Any) -> dict[int, float]:
    """Metrica counts from the start of its tracking, and each period opens with its kick-off."""
    return {e.period.id: e.timestamp.total_seconds() for e in reversed(dataset.events)}


def _once_each(events: list[FeedEvent]) -> tuple[FeedEvent, ...]:
    """Some readers give an offside, a ball out or an own goal from two sides."""
    kept: list[FeedEvent] = []
    last: dict[Kind, FeedEvent] = {}
    for event in sorted(events, key=lambda event: event.time):
        if not (event.kind in last and _repeats(event, last[event.kind])):
            kept.append(event)
            last[event.kind] = event
    return tuple(kept)


def _repeats(event: FeedEvent, before: FeedEvent) -> bool:
    later = event.time.seconds - before.time.seconds
    soon = event.time.period == before.time.period and later < _SAME_EVENT_SECONDS
    return event == before or (soon and event.kind in (Kind.OFFSIDE, Kind.BALL_OUT))


def _teams(document: Document, sides: list[Any], provider: Any) -> tuple[str, ...]:
    """kloppy takes Wyscout's first team for the home side, which only `teamsData` tells."""
    if provider == Provider.WYSCOUT:
        told = (document.parsed.get("match") or {}).get("teamsData") or {}
        by_side = {told.get(team.team_id, {}).get("side"): team for team in sides}
        sides = [by_side[side] for side in SIDES if side in by_side]
    return tuple(team.name for team in sides) if all(team.name for team in sides) else ()


def _name(player: Any) -> str:
    known = player and (player.name or player.first_name or player.last_name)
    return " ".join(player.full_name.split()) if known else ""
