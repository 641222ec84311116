"""The features that events give: what is near, how it ranks in its match, and the score."""

from collections.abc import Iterator, Sequence

import numpy as np

from touchline.summarization.styles.signals.pieces import Seconds
from touchline.summarization.styles.signals.scales import around, closeness, size
from touchline.timeline import Event, Kind, Timeline

_GOALS = {Kind.GOAL}
_SHOTS = {Kind.SHOT, Kind.SHOT_ON_TARGET, Kind.SHOT_OFF_TARGET, Kind.DISALLOWED_GOAL}
_CHANCES = _GOALS | _SHOTS | {Kind.INCIDENT}
_BRIEF = (3, 8, 25)
# Kinds, and the reaches in seconds at which the last one and the next one are felt.
_GROUPS = (
    (_GOALS, (3, 6, 10, 16, 30, 50, 80, 130), (3, 6, 10, 16, 30)),
    (_SHOTS, (3, 6, 10, 20, 45), (2, 4, 7, 11, 18)),
    ({Kind.SHOT_ON_TARGET, Kind.DISALLOWED_GOAL}, (8, 45), (4, 12)),
    ({Kind.SHOT_OFF_TARGET}, (8, 45), (4, 12)),
    ({Kind.INCIDENT}, (3, 6, 10, 20, 45), (3, 6, 10, 18)),
    ({Kind.PENALTY}, (10, 60), (5, 60, 150)),
    ({Kind.RED_CARD}, (6, 60), (6, 20, 60)),
    ({Kind.YELLOW_CARD, Kind.CARD}, (6, 45), (6, 40)),
    ({Kind.FOUL}, _BRIEF, (5, 12)),
    ({Kind.OFFSIDE}, (6, 40), (8,)),
    ({Kind.CORNER}, _BRIEF, (3, 25, 60)),
    ({Kind.FREE_KICK}, _BRIEF, (3, 25, 80)),
    ({Kind.SUBSTITUTION}, (6,), (6,)),
    ({Kind.KICK_OFF}, (4, 10), (4, 30, 90)),
    ({Kind.GOAL_KICK}, (5, 20), (20, 50)),
    ({Kind.THROW_IN, Kind.INDIRECT_FREE_KICK}, (4, 15), (4, 25)),
    ({Kind.BALL_OUT}, _BRIEF, (4, 8, 15)),
)
_COUNTED = (
    (_GOALS, 3),
    (_SHOTS, 14),
    ({Kind.SHOT_ON_TARGET}, 7),
    ({Kind.INCIDENT}, 40),
    ({Kind.FOUL}, 15),
    ({Kind.BALL_OUT, Kind.THROW_IN}, 60),
)


class Happenings:
    def __init__(self, timelines: Sequence[Timeline]) -> None:
        self._timelines = timelines
        self._events = [event for timeline in timelines for event in timeline.events]
        self._scores = np.sort([e.score for e in self._events if e.label in _CHANCES])
        self._goals = [
            (part, event)
            for part, timeline in enumerate(timelines)
            for event in timeline.events
            if event.label == Kind.GOAL
        ]

    def totals(self) -> list[float]:
        """How eventful the match is, and so how much its feed tells."""
        hours = max(sum(timeline.duration for timeline in self._timelines) / 3600, 1)
        return [
            min(sum(event.label in kinds for event in self._events) / usual / hours, 2)
            for kinds, usual in _COUNTED
        ]

    def near(self, part: int, times: Seconds) -> Iterator[Seconds]:
        events = self._timelines[part].events
        for kinds, behind, ahead in _GROUPS:
            _, since, _, until = around(_times([e for e in events if e.label in kinds]), times)
            yield closeness(since, behind)
            yield closeness(until, ahead)

        chances = [event for event in events if event.label in _CHANCES]
        table = np.pad(self._standing(part, chances), ((0, 0), (0, 1)))
        last, since, following, until = around(_times(chances), times)
        yield table[:, np.where(since < until, last, following)] * (np.minimum(since, until) < 15)
        yield table[:, last] * (since < 60)

        noticed = [event for event in events if event.score > 0]
        scores = np.array([*(event.score for event in noticed), 0])
        last, since, following, until = around(_times(noticed), times)
        yield scores[last] * closeness(since, (6, 15, 60))
        yield scores[following] * closeness(until, (6, 15))

    def _standing(self, part: int, chances: Sequence[Event]) -> Seconds:
        """Each chance's emphasis and rank, what followed it, and the state of the match."""
        scores, times = np.array([event.score for event in chances]), _times(chances)
        greater = len(self._scores) - np.searchsorted(self._scores, scores, "right")
        rows = [scores, *closeness(greater, (4, 10, 25))]
        for kinds, reach in (
            ({Kind.BALL_OUT}, 6),
            ({Kind.CORNER}, 50),
            ({Kind.GOAL_KICK}, 50),
            (_SHOTS, 8),
        ):
            marks = _times([e for e in self._timelines[part].events if e.label in kinds])
            rows.append(around(marks, times)[3] < reach)
        shots = _times([e for e in chances if e.label != Kind.INCIDENT])
        rows += [
            *size(
                np.diff(
                    np.searchsorted(shots, times + np.c_[[-3000, -300, -40, -1, 1, 40, 300]]),
                    axis=0,
                ),
                4,
            )
        ]
        teams = [e.team for e in self._events if e.label in _SHOTS]
        rows.append(
            np.array(
                [bool(e.team) * (teams.count(e.team) / (len(teams) + 1) - 0.5) * 3 for e in chances]
            )
        )
        rows += [
            np.array([e.label == k for e in chances])
            for k in (Kind.INCIDENT, Kind.SHOT_ON_TARGET, Kind.SHOT_OFF_TARGET)
        ]
        states = np.array([self._state(part, event) for event in chances]).reshape(-1, 4).T
        return np.vstack([rows, size(states, 2)])

    def _state(self, part: int, chance: Event) -> tuple[int, int, int, int]:
        """Goals so far, the margin, the lead of the chance's team, and its lead in the end."""
        so_far = lead = final = 0
        for number, goal in self._goals:
            side = 1 if goal.team == (chance.team or self._goals[0][1].team) else -1
            earlier = (number, goal.time) < (part, chance.time - 3)
            so_far += earlier
            lead += side * earlier * bool(goal.team)
            final += side * bool(goal.team)
        return so_far, abs(lead), lead * bool(chance.team), final * bool(chance.team)


def _times(events: Sequence[Event]) -> Seconds:
    return np.array([event.time for event in events], float)
