"""What is chosen from a match."""

from dataclasses import dataclass

from touchline.timeline.span import Span


@dataclass(frozen=True)
class Segment(Span):
    part: int = 0
    """Which of the match's videos it is cut from, counting from 0."""
    score: float = 0.0
    reason: str = ""


@dataclass(frozen=True)
class Reel:
    segments: tuple[Segment, ...]
    """In match order."""
    note: str = ""
    """Why there are no segments, when there are none."""
    warnings: tuple[str, ...] = ()
    """Those of its parts' timelines."""

    @property
    def duration(self) -> float:
        return sum(segment.duration for segment in self.segments)
