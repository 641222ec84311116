"""The footage that tells one incident, from the essentials to the extras."""

from dataclasses import dataclass
from typing import NamedTuple

from touchline.summarization.cutting import SHORTEST_FRAGMENT_SECONDS, Cutter
from touchline.timeline import (
    GLIMPSE_SECONDS,
    Camera,
    Event,
    Kind,
    Shot,
    Span,
    Timeline,
    shot_index_at,
)


class _Pace(NamedTuple):
    """The seconds that an event's essentials take."""

    build_up: float
    follow_through: float
    """How long the play runs on, when nobody cuts away from it."""
    reaction: float


_OPEN_PLAY, _SET_PIECE, _STOPPAGE = _Pace(5, 3.5, 2), _Pace(2, 6, 2), _Pace(3, 2, 1.5)
_PACES = {
    Kind.GOAL: _Pace(6, 3.5, 3),
    Kind.RED_CARD: _Pace(8, 2, 1.5),
    Kind.PENALTY: _Pace(3, 3.5, 2),
    Kind.CORNER: _SET_PIECE,
    Kind.FREE_KICK: _SET_PIECE,
    Kind.KICK_OFF: _Pace(2, 2, 1),
    Kind.CARD: _STOPPAGE,
    Kind.SUBSTITUTION: _STOPPAGE,
}
# Seconds more, and their worth. The last of each uses up what a larger offer could not.
_BUILD_UPS = {4.0: 0.45, 1.5: 0.2}
_REACTIONS = {1.5: 0.5, 5.0: 0.3, 0.75: 0.25}
_ANGLES = (0.7, 0.45, 0.2)

_LEAST_BUILD_UP = 2.5  # with less in its own shot, the shot before is needed
_LONGEST_WAIT_FOR_A_CUT = 2.5  # beyond the follow-through
_SHORTEST_ANGLE, _LONGEST_ANGLE = 2.0, 10.0
# A replay is there to show what the main camera could not.
_ANGLE_MERIT = {Camera.MEDIUM: 3, Camera.WIDE: 2, Camera.CLOSE_UP: 1}


@dataclass(frozen=True)
class Addition:
    span: Span
    worth: float
    """Beside the essentials of the same incident, which are worth 1."""
    replay: bool = False


class Story:
    def __init__(self, event: Event, timeline: Timeline, cutter: Cutter) -> None:
        self._event, self._timeline, self._cutter = event, timeline, cutter
        self._shots, self._index = timeline.shots, shot_index_at(timeline.shots, event.time)
        self._pace = _PACES.get(event.label) or _PACES.get(event.label.family, _OPEN_PLAY)

    def essentials(self) -> Span:
        """The live moment, with just enough before and after it."""
        return Span(self._opening(), self._closing())

    def squeezed(self, seconds: float) -> Span:
        """The most of the moment's own shot that fits, when not even the essentials do."""
        shot = self._cutter.clean(self._shots[self._index])
        start = max(min(self._event.time - 0.6 * seconds, shot.end - seconds), shot.start)
        start = max(self._cutter.on_frame(start), shot.start)
        return Span(start, min(self._cutter.on_frame(start + seconds), shot.end))

    def extras(self) -> list[Addition]:
        live = self.essentials()
        angles = zip(self._angles(), _ANGLES, strict=False)
        return [
            *(Addition(Span(self._opening(s), live.end), worth) for s, worth in _BUILD_UPS.items()),
            *(
                Addition(Span(live.start, self._closing(s)), worth)
                for s, worth in _REACTIONS.items()
            ),
            *(Addition(span, worth, replay=True) for span, worth in angles),
        ]

    def _opening(self, more: float = 0) -> float:
        moment, index = self._event.time, self._index
        time = moment - self._pace.build_up - more
        while self._needs_shot_before(index, time):
            index -= 1
        return self._cutter.start_near(time, self._shots[index])

    def _needs_shot_before(self, index: int, time: float) -> bool:
        """A feed's time may fall after the director has cut away, or in the transition itself."""
        moment, shot = self._event.time, self._shots[index]
        start = self._cutter.clean(shot).start
        if start > moment:
            return index > 0
        shows_play = shot.camera == Camera.WIDE and moment - shot.start >= _LEAST_BUILD_UP
        wanted = time + SHORTEST_FRAGMENT_SECONDS < start
        return wanted and not shows_play and self._is_live(index - 1)

    def _closing(self, more: float = 0) -> float:
        moment, index = self._event.time, self._index
        cut, played_out = self._shots[index].end, moment + self._pace.follow_through
        waits = cut <= played_out + _LONGEST_WAIT_FOR_A_CUT
        time = (cut if waits else played_out) + self._pace.reaction + more
        while self._needs_shot_after(index, time):
            index += 1
        return self._cutter.end_near(time, self._shots[index])

    def _needs_shot_after(self, index: int, time: float) -> bool:
        shot = self._shots[index]
        if self._cutter.clean(shot).end <= self._event.time:
            return index + 1 < len(self._shots)
        return shot.end + SHORTEST_FRAGMENT_SECONDS < time and self._reacts(index + 1)

    def _is_live(self, index: int) -> bool:
        if not 0 <= index < len(self._shots):
            return False
        shot = self._shots[index]
        long_enough = self._cutter.clean(shot).duration >= SHORTEST_FRAGMENT_SECONDS
        return long_enough and not shot.replay and shot.camera != Camera.GRAPHIC

    def _reacts(self, index: int) -> bool:
        if not self._is_live(index):
            return False
        shot = self._shots[index]
        return shot.camera != Camera.WIDE or shot.duration < GLIMPSE_SECONDS

    def _angles(self) -> list[Span]:
        """The incident's replays, best first."""
        shots: list[Shot] = [
            shot
            for replay in self._timeline.replays
            if replay.action and replay.action.holds(self._event.time)
            for shot in self._shots[
                shot_index_at(self._shots, replay.start) : shot_index_at(self._shots, replay.end)
                + 1
            ]
            if shot.replay and shot.camera in _ANGLE_MERIT
            if self._cutter.clean(shot).duration >= _SHORTEST_ANGLE
        ]
        shots.sort(key=lambda shot: -_ANGLE_MERIT[shot.camera] - shot.slow_motion / 2)
        # A replay builds to the moment, so a long one loses its start.
        return [
            Span(self._cutter.start_near(end - _LONGEST_ANGLE, shot), end)
            for shot in shots
            for end in [self._cutter.clean(shot).end]
        ]
