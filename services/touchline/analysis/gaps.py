"""What is missing from a recording."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from touchline.analysis.arrays import Times, merged
from touchline.media.probe import VideoInfo
from touchline.timeline import Span, clock

SHORTEST_GAP_SECONDS = 2.0

_MOST_LISTED = 5


def find_gaps(times: Times, searched: Span, frame_seconds: float) -> list[Span]:
    """Where, in the time that was searched, no picture was found."""
    edges = [searched.start - frame_seconds, *times.tolist(), searched.end]
    return [Span(a + frame_seconds, b) for a, b in pairwise(edges) if b - a > SHORTEST_GAP_SECONDS]


def whole_gaps(found: Iterable[Span], duration: float) -> list[Span]:
    """Overlapping ranges each see part of a gap, and the outer ones look past the video's ends."""
    inside = (Span(max(gap.start, 0), min(gap.end, duration)) for gap in merged(found))
    return [gap for gap in inside if gap.duration > SHORTEST_GAP_SECONDS / 2]


def describe_gaps(gaps: Sequence[Span], info: VideoInfo) -> tuple[str, ...]:
    warnings = []
    if gaps:
        listed = ", ".join(f"{clock(g.start)} to {clock(g.end)}" for g in gaps[:_MOST_LISTED])
        more = f" and in {len(gaps) - _MOST_LISTED} more places" * (len(gaps) > _MOST_LISTED)
        warnings.append(f"The recording has no readable pictures from {listed}{more}.")
    if info.declared_duration > info.duration + SHORTEST_GAP_SECONDS:
        warnings.append(
            f"The recording breaks off at {clock(info.duration)}, although its header says that "
            f"it lasts {clock(info.declared_duration)}."
        )
    return tuple(warnings)
