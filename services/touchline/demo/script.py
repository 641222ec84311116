"""The running order: what happens in the match, and what the director shows of it."""

import random
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby

from touchline.timeline import Camera, Event, Kind, Replay, Shot, Span, Timeline, Transition

FRAME_RATE = 25
WIDTH, HEIGHT = 640, 360
HOME, AWAY = 0, 1
TRANSITION_FRAMES = {Transition.WIPE: 24, Transition.DISSOLVE: 14}

_SLOW_MOTION = 2
_REPLAYED_BEFORE, _REPLAYED_AFTER = 70, 24  # frames of play on each side of an incident
_BUILD_UP_SECONDS = 8.0


class Angle(Enum):
    MAIN = auto()
    FIXED = auto()
    BEHIND_GOAL = auto()
    REVERSE = auto()
    PLAYER = auto()
    CELEBRATION = auto()
    DISMAY = auto()
    FANS = auto()


_CAMERAS = {
    Angle.MAIN: Camera.WIDE,
    Angle.FIXED: Camera.WIDE,
    Angle.BEHIND_GOAL: Camera.WIDE,
    Angle.REVERSE: Camera.MEDIUM,
    Angle.PLAYER: Camera.CLOSE_UP,
    Angle.CELEBRATION: Camera.CLOSE_UP,
    Angle.DISMAY: Camera.CLOSE_UP,
    Angle.FANS: Camera.OFF_FIELD,
}


@dataclass(frozen=True)
class Incident:
    frame: int
    """When the ball crosses the goal line."""
    team: int
    scored: bool
    restart: int
    """The frame at which play starts again."""

    @property
    def time(self) -> float:
        return self.frame / FRAME_RATE

    @property
    def weight(self) -> float:
        return 1.0 if self.scored else 0.55


@dataclass(frozen=True)
class Take:
    """One shot, in frames of the broadcast. It is also on screen in the transitions around it."""

    start: int
    end: int
    angle: Angle
    team: int = HOME
    """Whose player, fans or attack it shows."""
    entered_by: Transition = Transition.CUT
    replayed_from: int | None = None

    def moment(self, frame: int) -> int:
        """The frame of the match that is shown at `frame` of the broadcast."""
        if self.replayed_from is None:
            return frame
        return self.replayed_from + (frame - self.start) // _SLOW_MOTION

    @property
    def is_replay(self) -> bool:
        return self.replayed_from is not None

    @property
    def way_in(self) -> range:
        """The frames that it shares with the take before."""
        half = TRANSITION_FRAMES.get(self.entered_by, 0) // 2
        return range(self.start - half, self.start + half)


@dataclass(frozen=True)
class Script:
    takes: tuple[Take, ...]
    incidents: tuple[Incident, ...]

    @property
    def frames(self) -> int:
        return self.takes[-1].end


def write_script(seed: int, *, wipes: bool, director: bool, incidents: bool) -> Script:
    gallery = _Gallery(random.Random(seed), Transition.WIPE if wipes else Transition.DISSOLVE)
    gallery.show(Angle.MAIN, 18)
    if incidents:
        gallery.incident(AWAY, False, [(Angle.DISMAY, AWAY)], [Angle.BEHIND_GOAL])
        gallery.show(Angle.MAIN, 13)
    gallery.show(Angle.PLAYER, 3, AWAY)
    gallery.show(Angle.MAIN, 19)
    if incidents:
        reactions = [(Angle.CELEBRATION, HOME), (Angle.FANS, HOME), (Angle.DISMAY, AWAY)]
        gallery.incident(HOME, True, reactions, [Angle.REVERSE, Angle.BEHIND_GOAL])
        gallery.show(Angle.MAIN, 11)
    fixed = Take(0, gallery.now, Angle.FIXED, entered_by=Transition.START)
    return Script(tuple(gallery.takes) if director else (fixed,), tuple(gallery.incidents))


@dataclass
class _Gallery:
    """Where the director lines up takes, one after another."""

    chance: random.Random
    around_replays: Transition
    takes: list[Take] = field(default_factory=list)
    incidents: list[Incident] = field(default_factory=list)
    now: int = 0
    next_by: Transition = Transition.START

    def show(self, angle: Angle, seconds: float, team: int = HOME) -> None:
        self._add(angle, round(seconds * self.chance.uniform(0.9, 1.1) * FRAME_RATE), team)

    def incident(
        self, team: int, scored: bool, reactions: list[tuple[Angle, int]], replays: list[Angle]
    ) -> None:
        """End the last take on a shot at goal, and follow it with reactions and replays."""
        frame = self.now - round(1.8 * FRAME_RATE)
        for angle, side in reactions:
            self.show(angle, 3.2, side)
        self.next_by = self.around_replays
        for angle in replays:
            frames = _SLOW_MOTION * (_REPLAYED_BEFORE + _REPLAYED_AFTER)
            self._add(angle, frames, team, replayed_from=frame - _REPLAYED_BEFORE)
            self.next_by = Transition.DISSOLVE
        self.next_by = self.around_replays
        self.incidents.append(Incident(frame, team, scored, restart=self.now + FRAME_RATE))

    def _add(self, angle: Angle, frames: int, team: int, replayed_from: int | None = None) -> None:
        take = Take(self.now, self.now + frames, angle, team, self.next_by, replayed_from)
        self.takes.append(take)
        self.now, self.next_by = take.end, Transition.CUT


def truth_of(script: Script) -> Timeline:
    """What a perfect analysis of the drawn video would find."""

    def transitions(kind: Transition) -> tuple[Span, ...]:
        ways_in = (take.way_in for take in script.takes if take.entered_by is kind)
        return tuple(Span(*_seconds(frames.start, frames.stop)) for frames in ways_in)

    runs = groupby(script.takes, lambda take: take.is_replay)
    return Timeline(
        duration=script.frames / FRAME_RATE,
        frame_rate=FRAME_RATE,
        shots=tuple(map(_shot, script.takes)),
        wipes=transitions(Transition.WIPE),
        dissolves=transitions(Transition.DISSOLVE),
        replays=tuple(_replay(list(angles)) for is_replay, angles in runs if is_replay),
        events=tuple(map(_event, script.incidents)),
    )


def _shot(take: Take) -> Shot:
    return Shot(
        *_seconds(take.start, take.end),
        _CAMERAS[take.angle],
        replay=take.is_replay,
        entered_by=take.entered_by,
        slow_motion=take.is_replay,
    )


def _replay(angles: list[Take]) -> Replay:
    first, last = angles[0], angles[-1]
    action = Span(*_seconds(first.moment(first.start), last.moment(last.end)))
    return Replay(*_seconds(first.start, last.end), action)


def _event(incident: Incident) -> Event:
    action = Span(incident.time - _BUILD_UP_SECONDS, incident.time + 1)
    return Event(
        incident.time, Kind.GOAL if incident.scored else Kind.SHOT, incident.weight, action
    )


def _seconds(start: int, end: int) -> tuple[float, float]:
    return start / FRAME_RATE, end / FRAME_RATE
