"""Timelines and feeds for a line-up, in a few words."""

from tests.shorthand import shots
from touchline.interchange.feeds import read_feed
from touchline.timeline import (
    Event,
    Feed,
    FeedEvent,
    Kind,
    MatchTime,
    Period,
    Replay,
    Score,
    Span,
    Timeline,
)


def half(incidents=(), *, number=1, duration=2880, goals=None, teams=(), opening=(0, 0)):
    """It kicks off at 0. Each incident has a close-up from 3 s after it, and a replay from 13 s.

    With `goals`, a side for each time, it has a scoreboard that changes 20 s after each.
    """
    times, script, start = sorted([*incidents, *(goals or ())]), "", 0
    for time in times:
        script, start = script + f"|W{time + 3 - start} |C10 /M12* ", time + 25
    scores, since, score = [], 0, list(opening)
    for time, side in sorted((goals or {}).items()):
        scores.append(Score(since, time + 3, *score))
        since, score[side] = time + 20, score[side] + 1
    return Timeline(
        duration,
        25,
        tuple(shots(f"{script} |W{duration - start}")),
        replays=tuple(Replay(time + 13, time + 25, _action(time)) for time in times),
        events=tuple(_event(time, goals or {}, teams or ("home", "away")) for time in times),
        teams=teams,
        periods=(Period(0, duration, number, 0),) if number else (),
        scores=() if goals is None else (*scores, Score(since, duration, *score)),
    )


def typed(*rows):
    return read_feed([("events.csv", "\n".join(["time,event,team,player", *rows]).encode())])


def exact(*events, teams=()):
    """Each is seconds into the first half, a kind, and perhaps a team and a player."""
    told = (FeedEvent(MatchTime(1, time), Kind(kind), *rest) for time, kind, *rest in events)
    return Feed("feed.json", tuple(told), teams)


def labels(timeline):
    return [(event.time, event.label) for event in timeline.events]


def _action(time):
    return Span(time - 8, time + 3)


def _event(time, goals, teams):
    if time in goals:
        return Event(time, Kind.GOAL, 0.95, _action(time), ("the score",), teams[goals[time]])
    return Event(time, Kind.INCIDENT, 0.5, _action(time), ("a replay",))
