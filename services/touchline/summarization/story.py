"""The footage that tells one incident, from the essentials to the extras."""

from dataclasses import dataclass

from touchline.summarization.cutting import SHORTEST_FRAGMENT_SECONDS, Cutter
from touchline.timeline import GLIMPSE_SECONDS, Camera, Event, Shot, Span, Timeline, shot_index_at

_SHORT_BUILD_UP, _SHORT_REACTION = 5.0, 2.0
# Seconds, and their worth. The last of each uses up what a larger offer could not.
_BUILD_UPS = {9.0: 0.6, 6.5: 0.2}
_REACTIONS = {3.5: 0.55, 7.0: 0.45, 2.75: 0.25}
_ANGLES = (0.7, 0.3)

_LEAST_BUILD_UP = 2.5  # with less in its own shot, the shot before is needed
_FOLLOW_THROUGH = 3.5  # how long after the moment the reaction starts, when nobody cuts to it
_LONGEST_WAIT_FOR_A_CUT = 6.0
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

    def essentials(self) -> Span:
        """The live moment, with just enough before and after it."""
        return Span(self._opening(_SHORT_BUILD_UP), self._closing(_SHORT_REACTION))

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

    def _opening(self, build_up: float) -> float:
        time, shot = self._event.time - build_up, self._shots[self._index]
        if self._event.time - shot.start < _LEAST_BUILD_UP and self._is_live(self._index - 1):
            shot = self._shots[self._index - 1]
        return self._cutter.start_near(time, shot)

    def _closing(self, reaction: float) -> float:
        index = self._index
        if self._shots[index].end - self._event.time > _LONGEST_WAIT_FOR_A_CUT:
            time = self._event.time + _FOLLOW_THROUGH + reaction
        else:
            time = self._shots[index].end + reaction
        while self._shots[index].end + SHORTEST_FRAGMENT_SECONDS < time and self._reacts(index + 1):
            index += 1
        return self._cutter.end_near(time, self._shots[index])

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
