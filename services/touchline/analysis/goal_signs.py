"""How much a moment looks like a goal, whatever the scoreboard says.

What marks one is what follows it: a long look at the celebration, and no play for most of a minute.
"""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from touchline.timeline import GLIMPSE_SECONDS, Camera, Event, Shot, Span, shot_index_at

_STOPPAGE_SECONDS, _CELEBRATION_SECONDS, _BUILD_UP_SECONDS = 45, 15, 20

# Points are rough log-odds. Each sign gives these at its fullest.
_INCIDENT, _STOPPAGE, _CELEBRATION, _BUILD_UP = 4.0, 4.0, 3.0, 2.0


def is_main_camera(shot: Shot) -> bool:
    return shot.camera == Camera.WIDE and not shot.replay


class GoalSigns:
    def __init__(self, shots: Sequence[Shot]) -> None:
        self._shots = shots
        self._edges = np.array([0, *(shot.end for shot in shots)])
        self._played = np.cumsum([0, *(shot.duration * is_main_camera(shot) for shot in shots)])

    def points(self, moment: Event) -> float:
        after = Span(moment.time + GLIMPSE_SECONDS, moment.time + _STOPPAGE_SECONDS)
        return (
            _INCIDENT * moment.score
            + _STOPPAGE * (1 - self.play_in(after) / after.duration)
            + _CELEBRATION * min(self._reaction_to(moment.time) / _CELEBRATION_SECONDS, 1)
            + _BUILD_UP * self._build_up_to(moment)
        )

    def play_in(self, span: Span) -> float:
        """The seconds of it that the main camera shows."""
        start, end = np.interp([span.start, span.end], self._edges, self._played)
        return float(end - start)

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
            lambda s: not s.replay and (not is_main_camera(s) or s.duration < GLIMPSE_SECONDS),
            following,
        )
        return sum(shot.duration for shot in reaction if shot.camera != Camera.GRAPHIC)
