"""What is chosen from a match."""

from dataclasses import dataclass

from touchline.timeline.kinds import Kind
from touchline.timeline.span import Span


@dataclass(frozen=True)
class Segment(Span):
    part: int = 0
    """Which of the match's videos it is cut from, counting from 0."""
    score: float = 0.0
    reason: str = ""
    label: Kind | None = None
    """Of the event that it tells, if it tells one."""
    replay: bool = False
    minute: str = ""
    """Of that event, or else of its own start, such as 45+2'. Empty where no clock is known."""
    team: str = ""
    player: str = ""


@dataclass(frozen=True)
class Reel:
    segments: tuple[Segment, ...]
    """In match order."""
    note: str = ""
    """Why there are no segments, when there are none."""
    warnings: tuple[str, ...] = ()
    """What its parts' recordings lack, and what was asked for that it could not do."""

    @property
    def duration(self) -> float:
        return sum(segment.duration for segment in self.segments)
