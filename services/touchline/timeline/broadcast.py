"""What analysis knows about one video."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from touchline.timeline.kinds import Kind
from touchline.timeline.match import MatchTime, Period, Score
from touchline.timeline.span import Span

CURVE_RATE = 2
"""Values a second in a timeline's curves."""

GLIMPSE_SECONDS = 5
"""A wide shot shorter than this, in a reaction, is a view of the ground and not play."""

_ACTION_SECONDS = 8


class Camera(StrEnum):
    WIDE = "wide"
    MEDIUM = "medium"
    CLOSE_UP = "close_up"
    OFF_FIELD = "off_field"
    GRAPHIC = "graphic"


class Transition(StrEnum):
    START = "start"
    CUT = "cut"
    DISSOLVE = "dissolve"
    WIPE = "wipe"


@dataclass(frozen=True)
class Shot(Span):
    """One camera's unbroken run. Shots tile the video and meet in the middle of a transition."""

    camera: Camera
    replay: bool = False
    entered_by: Transition = Transition.CUT
    slow_motion: bool = False


def shot_index_at(shots: Sequence[Shot], time: float) -> int:
    """Which shot is on screen; the first or the last for a time outside the video."""
    return max(bisect_right(shots, time, key=lambda shot: shot.start) - 1, 0)


def action_around(time: float, shot: Shot) -> Span:
    """The live play that holds a moment."""
    start, end = round(time - _ACTION_SECONDS, 2), round(time + _ACTION_SECONDS, 2)
    return Span(max(shot.start, start), min(shot.end, end))


@dataclass(frozen=True)
class Replay(Span):
    """A run of replayed shots, one for each angle."""

    action: Span | None = None
    """The live action that it repeats, when that is in the video."""


@dataclass(frozen=True)
class Event:
    """A moment that the director or the crowd reacted to, or that the score or a feed marks."""

    time: float
    label: Kind
    score: float
    """From 0 to 1: how much was made of it."""
    action: Span
    """The live play that holds the moment."""
    cues: tuple[str, ...] = ()
    """The signs that marked it, in an editor's words, strongest first."""
    team: str = ""
    """One of the timeline's `teams`; or `home` or `away` where they have no names."""
    player: str = ""


@dataclass(frozen=True)
class Timeline:
    duration: float
    frame_rate: float
    shots: tuple[Shot, ...]
    wipes: tuple[Span, ...] = ()
    dissolves: tuple[Span, ...] = ()
    replays: tuple[Replay, ...] = ()
    events: tuple[Event, ...] = ()
    crowd: tuple[float, ...] = ()
    """Excitement from 0 to 1, at `CURVE_RATE`. Empty when there is no sound."""
    motion: tuple[float, ...] = ()
    """How much the picture moves, from 0 to 1, at `CURVE_RATE`."""
    warnings: tuple[str, ...] = ()
    """Sentences about what is missing from the recording."""
    teams: tuple[str, ...] = ()
    """Home and away, where the scoreboard or a feed names them."""
    periods: tuple[Period, ...] = ()
    scores: tuple[Score, ...] = ()
    """Each score that the match's scoreboard showed, in order, one that was taken back too."""

    def match_time(self, time: float) -> MatchTime | None:
        """What the match clock reads, if it is known to be running."""
        for period in self.periods:
            if period.holds(time):
                return MatchTime(period.number, max(time - period.kick_off, 0))
        return None

    def minute(self, time: float) -> str:
        """Such as 45+2'. Empty where no clock is known."""
        match_time = self.match_time(time)
        return match_time.minute if match_time else ""
