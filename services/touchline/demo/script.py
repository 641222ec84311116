"""The running order: what happens in each frame, and what is shown of it."""

from dataclasses import dataclass
from enum import Enum, auto

from touchline.demo.plot import HOME
from touchline.timeline import Camera, Kind, MatchTime, Period, Transition

FRAME_RATE = 25
WIDTH, HEIGHT = 640, 360
TRANSITION_FRAMES = {Transition.WIPE: 24, Transition.DISSOLVE: 14}
SLOW_MOTION = 2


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
    outcome: Kind
    restart: int
    """The frame at which play starts again."""

    @property
    def scored(self) -> bool:
        """Whether the ball goes in, even if the goal does not stand."""
        return self.outcome != Kind.SHOT

    @property
    def taken_back(self) -> int | None:
        return self.restart if self.outcome == Kind.DISALLOWED_GOAL else None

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
    has_graphics: bool = True

    def moment(self, frame: int) -> int:
        """The frame of the match that is shown at `frame` of the broadcast."""
        if self.replayed_from is None:
            return frame
        return self.replayed_from + (frame - self.start) // SLOW_MOTION

    @property
    def camera(self) -> Camera:
        return _CAMERAS[self.angle]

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
    periods: tuple[Period, ...]
    opening_score: tuple[int, int]

    @property
    def frames(self) -> int:
        return self.takes[-1].end

    def match_time(self, frame: int) -> MatchTime:
        time = frame / FRAME_RATE
        period = next((p for p in reversed(self.periods) if p.start <= time), self.periods[0])
        return MatchTime(period.number, max(time - period.kick_off, 0))
