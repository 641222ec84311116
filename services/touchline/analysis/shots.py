"""Divides a video into shots at its wipes, dissolves and cuts."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from touchline.analysis.arrays import merged
from touchline.analysis.boundaries.detector import Boundary
from touchline.timeline import Span, Transition

_SHORTEST_SHOT_SECONDS = 0.35
_FAINT_EDGE_SECONDS = 0.08  # a logo is on screen a frame or two before its colours stand out


def transitions(
    boundaries: Sequence[Boundary], wipes: Iterable[Span], duration: float
) -> list[Boundary]:
    """Every change of shot, once. What the boundary detector saw during a wipe is the wipe."""
    marks = [
        *boundaries,
        *(
            Boundary(max(wipe.start, 0), min(wipe.end, duration), Transition.WIPE)
            for wipe in merged(wipe.padded(_FAINT_EDGE_SECONDS) for wipe in wipes)
        ),
    ]
    kept: list[Boundary] = []
    for mark in sorted(marks, key=lambda mark: mark.start):
        if kept and mark.start - kept[-1].end < _SHORTEST_SHOT_SECONDS:
            kept[-1] = _as_one(kept[-1], mark)
        elif 0 < mark.middle < duration:
            kept.append(mark)
    return kept


def shot_spans(changes: Sequence[Boundary], duration: float) -> list[Span]:
    edges = [0.0, *(round(change.middle, 6) for change in changes), duration]
    return [Span(start, end) for start, end in pairwise(edges)]


def clear_spans(changes: Sequence[Boundary], duration: float) -> list[Span]:
    """Each shot without the transitions at its ends."""
    starts, ends = [0.0, *(c.end for c in changes)], [*(c.start for c in changes), duration]
    return [Span(start, end) for start, end in zip(starts, ends, strict=True)]


def _as_one(first: Boundary, second: Boundary) -> Boundary:
    if first == second:
        return first
    kind = Transition.WIPE if Transition.WIPE in (first.kind, second.kind) else Transition.DISSOLVE
    return Boundary(first.start, max(first.end, second.end), kind)
