"""Traces a change of score back to the live action.

The board changes from a second to minutes late, so its time says little. What marks a goal is
what follows it: the director leaves the main camera, and there is no play for most of a minute.
"""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from touchline.analysis.moments import moment_of
from touchline.analysis.score_changes import LEAST_SECONDS_APART, Rise, seconds_cut
from touchline.timeline import (
    GLIMPSE_SECONDS,
    Camera,
    Event,
    Kind,
    Shot,
    Span,
    Timeline,
    action_around,
    shot_index_at,
)

_LATEST_BOARD_SECONDS = 300
_PROMPT_BOARD_SECONDS = 3
_STOPPAGE_SECONDS = 40

# Points are rough log-odds.
_INCIDENT, _STOPPAGE = 3.0, 4.0
_EACH_SECOND_OF_PLAY = -0.06
_BRIEF_SHOT = -2.0
_NOT_IN_THE_VIDEO = 3.0


class Tracer:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._crowd = np.array(timeline.crowd, np.float32)

    def strikes(self, rise: Rise, since: float) -> list[Event]:
        """One for each of the rise's goals that the video shows after `since`, in order."""
        window = Span(max(since, rise.before.end - _LATEST_BOARD_SECONDS), rise.after.start)
        points = {
            moment: self._points(moment, rise)
            for moment in self._moments
            if window.holds(moment.time)
        }
        least = _NOT_IN_THE_VIDEO if self._may_be_missing(rise) else -math.inf
        chosen: list[Event] = []
        for moment in sorted(points, key=points.__getitem__, reverse=True):
            apart = all(abs(moment.time - other.time) >= LEAST_SECONDS_APART for other in chosen)
            if apart and points[moment] > least and len(chosen) < rise.goals:
                chosen.append(moment)
        if not chosen and rise.stood:
            chosen += self._just_before(rise)
        return sorted(chosen, key=lambda moment: moment.time)

    def play_in(self, span: Span) -> float:
        edges, played = self._play
        return float(np.interp(span.end, edges, played) - np.interp(span.start, edges, played))

    @cached_property
    def _play(self) -> tuple[Sequence[float], Sequence[float]]:
        shots = self._timeline.shots
        seconds = [shot.duration * _is_play(shot) for shot in shots]
        return [0, *(shot.end for shot in shots)], np.cumsum([0, *seconds]).tolist()

    @cached_property
    def _moments(self) -> list[Event]:
        shots, events = self._timeline.shots, self._timeline.events
        told = {shot_index_at(shots, event.time) for event in events}
        return [
            *events,
            *(
                _unmarked(moment_of(shot, self._crowd), shot)
                for index, shot in enumerate(shots[:-1])
                if index not in told and _is_play(shot)
            ),
        ]

    def _points(self, moment: Event, rise: Rise) -> float:
        shot = self._shot_at(moment.time)
        after = Span(moment.time + GLIMPSE_SECONDS, moment.time + _STOPPAGE_SECONDS)
        late = Span(min(after.start, rise.before.end), rise.before.end)
        waited = late.duration + seconds_cut(late, self._timeline.periods)
        return (
            _INCIDENT * moment.score
            + _STOPPAGE * (1 - self.play_in(after) / after.duration)
            + _EACH_SECOND_OF_PLAY * self.play_in(late)
            + _BRIEF_SHOT * max(1 - shot.duration / (2 * GLIMPSE_SECONDS), 0)
            - math.log1p(waited / 10)
        )

    def _may_be_missing(self, rise: Rise) -> bool:
        return seconds_cut(rise.unseen, self._timeline.periods) > 0

    def _just_before(self, rise: Rise) -> list[Event]:
        time = round(min(rise.unseen.middle, rise.after.start) - _PROMPT_BOARD_SECONDS, 2)
        shot = self._shot_at(time)
        shown = time >= 0 and not shot.replay and shot.camera in (Camera.WIDE, Camera.MEDIUM)
        return [_unmarked(time, shot)] if shown and not self._may_be_missing(rise) else []

    def _shot_at(self, time: float) -> Shot:
        return self._timeline.shots[shot_index_at(self._timeline.shots, time)]


def _is_play(shot: Shot) -> bool:
    return shot.camera == Camera.WIDE and not shot.replay


def _unmarked(time: float, shot: Shot) -> Event:
    return Event(time, Kind.INCIDENT, 0, action_around(time, shot))
