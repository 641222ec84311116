"""Scores a timeline against the truth file of a real passage or a stitched match."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from touchline.timeline import Event, Kind, MatchTime, Span, Timeline, Transition

CUT_SECONDS, DISSOLVE_SECONDS, REPLAY_SECONDS, GOAL_SECONDS, CLOCK_SECONDS = 0.1, 0.3, 1.0, 3.0, 2.0

Item = TypeVar("Item")


class Tally(NamedTuple):
    right: int
    found: int
    true: int

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.found + self.true) if self.found + self.true else 1.0

    def __str__(self) -> str:
        return f"{self.right} of {self.true}, {self.found - self.right} more"


class Truth(NamedTuple):
    cuts: list[float]
    dissolves: list[float]
    replays: list[Span]
    events: list[float]


def read_truth(video: Path) -> Truth:
    truth = json.loads(video.with_suffix(".truth.json").read_text(encoding="utf-8"))
    if "cuts" in truth:
        replays = [Span(replay["start"], replay["end"]) for replay in truth["replays"]]
        events = [event["time"] for event in truth["events"]]
        return Truth(truth["cuts"], truth["dissolves"], replays, events)
    # A stitched match lists shots. The cuts at a replay's ends are hidden under its wipes.
    replays = [Span(s["start"], s["end"]) for s in truth["shots"] if s["replay"]]
    hidden = {time for replay in replays for time in (replay.start, replay.end)}
    cuts = [shot["start"] for shot in truth["shots"][1:] if shot["start"] not in hidden]
    events = [(i["event"]["start"] + i["event"]["end"]) / 2 for i in truth["incidents"]]
    return Truth(cuts, [], replays, events)


def score(timeline: Timeline, truth: Truth) -> dict[str, Tally]:
    def starts(kind: Transition) -> list[float]:
        return [shot.start for shot in timeline.shots if shot.entered_by == kind]

    def same_replay(one: Span, other: Span) -> bool:
        return max(abs(one.start - other.start), abs(one.end - other.end)) <= REPLAY_SECONDS

    actions = [event.action for event in timeline.events]
    return {
        "cuts": _tally(starts(Transition.CUT), truth.cuts, lambda a, b: abs(a - b) <= CUT_SECONDS),
        "dissolves": _tally(
            starts(Transition.DISSOLVE),
            truth.dissolves,
            lambda a, b: abs(a - b) <= DISSOLVE_SECONDS,
        ),
        "replays": _tally(timeline.replays, truth.replays, same_replay),
        "incidents": _tally(
            actions, [Span(t, t) for t in truth.events], lambda a, b: a.holds(b.start)
        ),
    }


def goal_faults(timeline: Timeline, truth: Timeline) -> list[str]:
    """Goals, standing or not, that one has and the other lacks at that time, team and clock."""

    def same(found: Event, true: Event) -> bool:
        return (
            (found.label, found.team) == (true.label, true.team)
            and abs(found.time - true.time) <= GOAL_SECONDS
            and _same_clock(timeline.match_time(true.time), truth.match_time(true.time))
        )

    found, true = (
        [event for event in events if event.label in (Kind.GOAL, Kind.DISALLOWED_GOAL)]
        for events in (timeline.events, truth.events)
    )
    return [
        *(f"missed {_told(t, truth)}" for t in true if not any(same(f, t) for f in found)),
        *(f"found {_told(f, timeline)}" for f in found if not any(same(f, t) for t in true)),
    ]


def _same_clock(found: MatchTime | None, true: MatchTime | None) -> bool:
    if found is None or true is None:
        return found == true
    return found.period == true.period and abs(found.seconds - true.seconds) <= CLOCK_SECONDS


def _told(event: Event, timeline: Timeline) -> str:
    return (
        f"{event.team}'s {event.label.words} at {event.time:.1f} s ({timeline.minute(event.time)})"
    )


def _tally(
    found: Sequence[Item], true: Sequence[Item], same: Callable[[Item, Item], bool]
) -> Tally:
    unclaimed = list(true)
    for item in found:
        match = next((other for other in unclaimed if same(item, other)), None)
        if match is not None:
            unclaimed.remove(match)
    return Tally(len(true) - len(unclaimed), len(found), len(true))
