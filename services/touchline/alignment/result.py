"""What an alignment says of a reel."""

from dataclasses import dataclass, field

from touchline.timeline import Segment, Span, clock


@dataclass(frozen=True)
class Placement(Segment):
    """A stretch of the match that the reel shows. Its score is a confidence, from 0 to 1."""

    reel: Span = field(kw_only=True)
    """Where the reel shows it: for longer than it lasts in the match, if it is slowed down."""


@dataclass(frozen=True)
class Alignment:
    placements: tuple[Placement, ...]
    """In reel order."""
    unmatched: tuple[Span, ...]
    """The stretches of the reel that were not found in the match."""


def placed(reel: Span, part: int, match: Span, score: float) -> Placement:
    reason = f"{clock(reel.start)} to {clock(reel.end)} of the reel"
    return Placement(match.start, match.end, part, score, reason, reel=reel)
