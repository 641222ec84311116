"""The features that events give: what is near, how it ranks in its match, and the score."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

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
_SEQUELS = (({Kind.BALL_OUT}, 6), ({Kind.CORNER}, 50), ({Kind.GOAL_KICK}, 50), (_SHOTS, 8))
_SPELLS = (-3000, -300, -40, -1, 1, 40, 300)
_SAME_MOVE_SECONDS = 3  # a feed may log a goal just before the shot that scored it


class Happenings:
    def __init__(self, timelines: Sequence[Timeline]) -> None:
        self._timelines = timelines
        self._events = [event for timeline in timelines for event in timeline.events]
        self._scores = np.sort([event.score for event in _of(_CHANCES, self._events)])
        self._shooters = Counter(event.team for event in _of(_SHOTS, self._events))
        self._offsets = np.cumsum([0, *(timeline.duration for timeline in timelines)])
        self._goals = _of(_GOALS, self._events)
        self._goal_times = np.hstack(
            [
                [],
                *(
                    _times(_of(_GOALS, t.events)) + self._offsets[n]
                    for n, t in enumerate(timelines)
                ),
            ]
        )

    def totals(self) -> list[float]:
        """How eventful the match is, and so how much its feed tells."""
        hours = max(self._offsets[-1] / 3600, 1)
        return [min(len(_of(kinds, self._events)) / usual / hours, 2) for kinds, usual in _COUNTED]

    def near(self, part: int, times: Seconds) -> Iterator[Seconds]:
        events = self._timelines[part].events
        for kinds, behind, ahead in _GROUPS:
            _, since, _, until = around(_times(_of(kinds, events)), times)
            yield closeness(since, behind)
            yield closeness(until, ahead)

        chances = _of(_CHANCES, events)
        table = np.vstack([*self._standing(chances, events), *self._state(part, chances)])
        table = np.pad(table, ((0, 0), (0, 1)))
        last, since, following, until = around(_times(chances), times)
        yield table[:, np.where(since < until, last, following)] * (np.minimum(since, until) < 15)
        yield table[:, last] * (since < 60)

        # Which replay angle since the goal or the shot this is, and how many are to come.
        angles = [shot.start for shot in self._timelines[part].shots if shot.replay]
        shown = np.searchsorted(angles, times, "right")
        for kinds, reach in ((_GOALS, 100), (_SHOTS, 45)):
            since = around(_times(_of(kinds, events)), times)[1]
            nth = shown - np.searchsorted(angles, times - since)
            yield (nth == np.c_[[0, 1, 2, 3]]) * (since < reach)
            yield size(np.searchsorted(angles, times - since + reach) - shown, 4) * (since < reach)

        noticed = [event for event in events if event.score > 0]
        scores = np.array([*(event.score for event in noticed), 0])
        last, since, following, until = around(_times(noticed), times)
        yield scores[last] * closeness(since, (6, 15, 60))
        yield scores[following] * closeness(until, (6, 15))

    def _standing(self, chances: Sequence[Event], events: Sequence[Event]) -> Iterator[ArrayLike]:
        """Each chance's kind, its emphasis and rank, what followed it, and the pressure."""
        scores, times = np.array([event.score for event in chances]), _times(chances)
        for kind in (Kind.INCIDENT, Kind.SHOT_ON_TARGET, Kind.SHOT_OFF_TARGET):
            yield [event.label == kind for event in chances]
        yield scores
        greater = len(self._scores) - np.searchsorted(self._scores, scores, "right")
        yield closeness(greater, (4, 10, 25))
        for kinds, reach in _SEQUELS:
            yield around(_times(_of(kinds, events)), times)[3] < reach
        shots = np.searchsorted(_times(_of(_GOALS | _SHOTS, events)), times + np.c_[list(_SPELLS)])
        yield size(np.diff(shots, axis=0), 4)
        total = self._shooters.total() + 1
        yield [bool(e.team) * 3 * (self._shooters[e.team] / total - 0.5) for e in chances]

    def _state(self, part: int, chances: Sequence[Event]) -> Iterator[Seconds]:
        """Goals so far, the margin, and the lead of each chance's team then and in the end."""
        opener = self._goals[0].team if self._goals else ""

        def sides(events: Sequence[Event]) -> list[int]:
            return [bool(e.team) * (1 if e.team == opener else -1) for e in events]

        times = _times(chances) + self._offsets[part] - _SAME_MOVE_SECONDS
        scored = np.searchsorted(self._goal_times, times)
        leads, side = np.cumsum([0, *sides(self._goals)]), np.array(sides(chances))
        yield size(
            np.array([scored, abs(leads[scored]), leads[scored] * side, leads[-1] * side]), 2
        )


def _of(kinds: Container[Kind], events: Sequence[Event]) -> list[Event]:
    return [event for event in events if event.label in kinds]


def _times(events: Sequence[Event]) -> Seconds:
    return np.array([event.time for event in events], float)
