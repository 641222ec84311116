"""What an alignment says of a reel."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from touchline.errors import InvalidArgumentError
from touchline.timeline import Segment, Span, clock

MAX_REEL_MINUTES = 30


@dataclass(frozen=True)
class Placement(Segment):
    """An unbroken stretch of the match that the reel shows. Its score is from 0 to 1."""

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


def left_over(whole: Span, taken: Iterable[Span], shortest: float) -> list[Span]:
    """The stretches of `whole` that lie outside all of `taken` and last `shortest` or more."""
    gaps, reached = [], whole.start
    for span in sorted(taken, key=lambda span: span.start):
        gaps.append(Span(reached, min(span.start, whole.end)))
        reached = max(reached, span.end)
    return [gap for gap in [*gaps, Span(reached, whole.end)] if gap.duration >= shortest]


def check_reel_length(seconds: float) -> None:
    if seconds > MAX_REEL_MINUTES * 60:
        raise InvalidArgumentError(
            f"The reel lasts {clock(seconds)} and the limit is {MAX_REEL_MINUTES} minutes; give "
            "the reel first and the match after it, or split the reel."
        )
