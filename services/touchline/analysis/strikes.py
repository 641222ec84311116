"""Traces a change of score, which comes from a second to minutes late, back to the live action."""

import math
from bisect import bisect_left
from dataclasses import replace
from functools import cached_property

import numpy as np

from touchline.analysis.goal_signs import GoalSigns, is_main_camera
from touchline.analysis.moments import CUT_AWAY_SECONDS, moment_of, strike_of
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

# How late the board is.
_SOONEST_SECONDS, _PROMPT_SECONDS, _USUAL_SECONDS, _LATEST_SECONDS = 2, 5, 10, 300
_LONGEST_STING_SECONDS = 20  # a graphic that lasts longer is a gap in the recording

# In the points of `GoalSigns`.
_EACH_SECOND_OF_PLAY_UNDER_THE_OLD_SCORE, _EACH_SECOND_AFTER_THE_NEW = -0.04, -0.4
_A_GUESS = -1.0
_CONVINCING = 3.5  # what a moment needs when there may be no goal in the video to find


class Tracer:
    def __init__(self, timeline: Timeline, signs: GoalSigns) -> None:
        self._timeline, self._shots, self._signs = timeline, timeline.shots, signs
        self._crowd = np.array(timeline.crowd, np.float32)

    def strikes(self, rise: Rise, since: float) -> list[Event]:
        """One for each of the rise's goals that the video shows after `since`, in order."""
        points = {moment: self._points(moment, rise) for moment in self._candidates(rise, since)}
        if rise.stood and not self._is_interrupted(rise.unseen):
            points = dict.fromkeys(self._guess(rise, since), _A_GUESS) | points
        else:
            points = {moment: own for moment, own in points.items() if own >= _CONVINCING}
        chosen: list[Event] = []
        for moment in sorted(points, key=points.__getitem__, reverse=True):
            apart = all(abs(moment.time - other.time) >= LEAST_SECONDS_APART for other in chosen)
            if apart and len(chosen) < rise.goals:
                chosen.append(moment)
        return [self._timed(m, rise.after.start) for m in sorted(chosen, key=lambda m: m.time)]

    def _candidates(self, rise: Rise, since: float) -> list[Event]:
        """Up to the end of the shot in which the board changed: a director can be slower."""
        first, stop = (
            bisect_left(self._moments, time, key=lambda moment: moment.time)
            for time in (
                max(since, rise.before.end - _LATEST_SECONDS),
                self._shot_at(rise.after.start - _SOONEST_SECONDS).end,
            )
        )
        return [m for m in self._moments[first:stop] if self._lag(m, rise) <= _LATEST_SECONDS]

    @cached_property
    def _moments(self) -> list[Event]:
        """The incidents, and the end of each passage of play that nothing was made of."""
        shots, events = self._shots, self._timeline.events
        marked = {shot_index_at(shots, event.time) for event in events}
        unmarked = (
            _unmarked(moment_of(shot, self._crowd), shot)
            for index, shot in enumerate(shots[:-1])
            if index not in marked and is_main_camera(shot)
            if self._signs.play_in(Span(0, shot.end)) >= GLIMPSE_SECONDS
        )
        # A video that opens on close-ups, or is cut away from at once, has missed the action.
        opening = next(
            (s.start for s in shots if _follows_play(s) and s.end >= CUT_AWAY_SECONDS), math.inf
        )
        moments = (moment for moment in [*events, *unmarked] if moment.time >= opening)
        return sorted(moments, key=lambda moment: moment.time)

    def _points(self, moment: Event, rise: Rise) -> float:
        return (
            self._signs.points(moment)
            + _EACH_SECOND_OF_PLAY_UNDER_THE_OLD_SCORE * self._signs.play_in(_kept(moment, rise))
            + _EACH_SECOND_AFTER_THE_NEW * max(moment.time - rise.after.start, 0)
            - math.log1p(self._lag(moment, rise) / _USUAL_SECONDS)
        )

    def _lag(self, moment: Event, rise: Rise) -> float:
        kept = _kept(moment, rise)
        return kept.duration + seconds_cut(kept, self._timeline.periods)

    def _guess(self, rise: Rise, since: float) -> list[Event]:
        """Where nobody cuts away, the play just before the board was seen to change."""
        time = round(rise.unseen.middle - _PROMPT_SECONDS, 2)
        shot = self._shot_at(time)
        least = GLIMPSE_SECONDS if is_main_camera(shot) else _USUAL_SECONDS
        shown = time >= since and _follows_play(shot) and shot.duration >= least
        return [_unmarked(time, shot)] * (shown and rise.unseen.duration < LEAST_SECONDS_APART)

    def _is_interrupted(self, span: Span) -> bool:
        first, last = (shot_index_at(self._shots, time) for time in (span.start, span.end))
        return seconds_cut(span, self._timeline.periods) > 0 or any(
            shot.camera == Camera.GRAPHIC and shot.duration > _LONGEST_STING_SECONDS
            for shot in self._shots[first : last + 1]
        )

    def _timed(self, moment: Event, change: float) -> Event:
        shot = self._shot_at(moment.time)
        time = strike_of(moment.time, shot, self._crowd)
        if time >= change:
            time = round(max(change - _SOONEST_SECONDS, shot.start), 2)
        return replace(moment, time=time, action=action_around(time, shot))

    def _shot_at(self, time: float) -> Shot:
        return self._shots[shot_index_at(self._shots, time)]


def _kept(moment: Event, rise: Rise) -> Span:
    """The time for which the board was slow to leave the old score."""
    return Span(min(moment.time + _PROMPT_SECONDS, rise.before.end), rise.before.end)


def _follows_play(shot: Shot) -> bool:
    return shot.camera in (Camera.WIDE, Camera.MEDIUM) and not shot.replay


def _unmarked(time: float, shot: Shot) -> Event:
    return Event(time, Kind.INCIDENT, 0, action_around(time, shot))
