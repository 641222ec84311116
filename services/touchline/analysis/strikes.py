"""Traces a change of score back to the live action.

The board changes from a second to minutes late, so its time says little. What marks a goal is
what follows it: a long look at the celebration, and no play for most of a minute.
"""

import math
from bisect import bisect_left
from functools import cached_property
from itertools import takewhile

import numpy as np

from touchline.analysis.arrays import Times
from touchline.analysis.moments import CUT_AWAY_SECONDS, moment_of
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

_PROMPT_BOARD_SECONDS, _USUAL_BOARD_SECONDS, _LATEST_BOARD_SECONDS = 5, 10, 300
_STOPPAGE_SECONDS, _CELEBRATION_SECONDS, _BUILD_UP_SECONDS = 45, 15, 20

# Points are rough log-odds. Each sign gives these at its fullest.
_INCIDENT, _STOPPAGE, _CELEBRATION, _BUILD_UP = 4.0, 4.0, 3.0, 2.0
_EACH_SECOND_OF_PLAY_UNDER_THE_OLD_SCORE = -0.04
_A_GUESS = -1.0
_CONVINCING = 3.5  # what a moment needs when there may be no goal in the video to find


class Tracer:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._shots = timeline, timeline.shots

    def strikes(self, rise: Rise, since: float) -> list[Event]:
        """One for each of the rise's goals that the video shows after `since`, in order."""
        earliest = max(since, rise.before.end - _LATEST_BOARD_SECONDS)
        first, stop = (
            bisect_left(self._moments, time, key=lambda moment: moment.time)
            for time in (earliest, rise.after.start)
        )
        points = {moment: self._points(moment, rise) for moment in self._moments[first:stop]}
        if rise.stood and not self._is_interrupted(rise.unseen):
            points = dict.fromkeys(self._guess(rise, since), _A_GUESS) | points
        else:
            points = {moment: own for moment, own in points.items() if own >= _CONVINCING}
        chosen: list[Event] = []
        for moment in sorted(points, key=points.__getitem__, reverse=True):
            apart = all(abs(moment.time - other.time) >= LEAST_SECONDS_APART for other in chosen)
            if apart and len(chosen) < rise.goals and points[moment] > -math.inf:
                chosen.append(moment)
        return sorted(chosen, key=lambda moment: moment.time)

    def play_in(self, span: Span) -> float:
        """The seconds of it that the main camera shows live."""
        start, end = np.interp([span.start, span.end], *self._played)
        return float(end - start)

    @cached_property
    def _played(self) -> tuple[Times, Times]:
        seconds = [shot.duration * _is_play(shot) for shot in self._shots]
        return np.array([0, *(shot.end for shot in self._shots)]), np.cumsum([0, *seconds])

    @cached_property
    def _moments(self) -> list[Event]:
        """The incidents, and the end of each passage of play that nothing was made of."""
        shots, events = self._shots, self._timeline.events
        crowd = np.array(self._timeline.crowd, np.float32)
        marked = {shot_index_at(shots, event.time) for event in events}
        unmarked = (
            _unmarked(moment_of(shot, crowd), shot)
            for index, shot in enumerate(shots[:-1])
            if index not in marked and _is_play(shot)
            if self.play_in(Span(0, shot.end)) >= GLIMPSE_SECONDS
        )
        # A video that opens on close-ups, or is cut away from at once, has missed the action.
        opening = next(
            (s.start for s in shots if _follows_play(s) and s.end >= CUT_AWAY_SECONDS), math.inf
        )
        moments = (moment for moment in [*events, *unmarked] if moment.time >= opening)
        return sorted(moments, key=lambda moment: moment.time)

    def _guess(self, rise: Rise, since: float) -> list[Event]:
        """Where nobody cuts away, the play just before the board changed."""
        time = round(rise.unseen.middle - _PROMPT_BOARD_SECONDS, 2)
        shot = self._shots[shot_index_at(self._shots, time)]
        steady = _follows_play(shot) and shot.duration >= GLIMPSE_SECONDS + _PROMPT_BOARD_SECONDS
        return [_unmarked(time, shot)] if steady and time >= since else []

    def _is_interrupted(self, span: Span) -> bool:
        """By an edit, or by a gap in the recording, which is a graphic."""
        first, last = (shot_index_at(self._shots, time) for time in (span.start, span.end))
        return seconds_cut(span, self._timeline.periods) > 0 or any(
            shot.camera == Camera.GRAPHIC and shot.duration > _BUILD_UP_SECONDS
            for shot in self._shots[first : last + 1]
        )

    def _points(self, moment: Event, rise: Rise) -> float:
        after = Span(moment.time + GLIMPSE_SECONDS, moment.time + _STOPPAGE_SECONDS)
        late = Span(min(after.start, rise.before.end), rise.before.end)
        waited = late.duration + seconds_cut(late, self._timeline.periods)
        if waited > _LATEST_BOARD_SECONDS:
            return -math.inf
        return (
            _INCIDENT * moment.score
            + _STOPPAGE * (1 - self.play_in(after) / after.duration)
            + _CELEBRATION * min(self._reaction_to(moment.time) / _CELEBRATION_SECONDS, 1)
            + _BUILD_UP * self._build_up_to(moment)
            + _EACH_SECOND_OF_PLAY_UNDER_THE_OLD_SCORE * self.play_in(late)
            - math.log1p(waited / _USUAL_BOARD_SECONDS)
        )

    def _build_up_to(self, moment: Event) -> float:
        """From 0 to 1: unbroken play, or else the long wait for a penalty to be taken."""
        time = moment.time
        wait = Span(time - _STOPPAGE_SECONDS, time - _BUILD_UP_SECONDS / 2)
        if wait.start > 0 and self.play_in(wait) < GLIMPSE_SECONDS:
            return moment.score
        return self.play_in(Span(time - _BUILD_UP_SECONDS, time)) / _BUILD_UP_SECONDS

    def _reaction_to(self, time: float) -> float:
        """The seconds from the cut-away until a replay, or play again."""
        index = shot_index_at(self._shots, time)
        if self._shots[index].end - time > _BUILD_UP_SECONDS:
            return 0
        following = (self._shots[i] for i in range(index + 1, len(self._shots)))
        reaction = takewhile(
            lambda s: not s.replay and (not _is_play(s) or s.duration < GLIMPSE_SECONDS), following
        )
        return sum(shot.duration for shot in reaction if shot.camera != Camera.GRAPHIC)


def _is_play(shot: Shot) -> bool:
    return shot.camera == Camera.WIDE and not shot.replay


def _follows_play(shot: Shot) -> bool:
    return shot.camera in (Camera.WIDE, Camera.MEDIUM) and not shot.replay


def _unmarked(time: float, shot: Shot) -> Event:
    return Event(time, Kind.INCIDENT, 0, action_around(time, shot))
