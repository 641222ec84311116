"""Choosing between traces that claim the same stretch of the reel.

The one that agrees best wins. Between equals, as when a replay repeats live pictures, the winner
makes for the fewest edits and keeps to the match's order.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from touchline.alignment.tracing import Trace
from touchline.timeline import Span

# All in seconds of full agreement.
_EDIT, _REFRAMING, _GOING_BACK, _FAR_AHEAD = 0.1, 0.1, 0.08, 0.002
_RETIMED = 0.05  # a second: a slow replay was more likely taken as it was than made anew
_SAME_FRAME_SECONDS = 0.12
_LONGEST_JOIN_SECONDS = 1.0
_SHARED_SECONDS = 0.5

_Path = tuple[float, tuple[Span, Trace], "_Path"] | None  # worth, last piece, and the path before


def choose(traces: Sequence[Trace]) -> list[list[Trace]]:
    """Each unbroken stretch of the match, in reel order, as the one or more traces that show it."""
    edges = sorted({edge for trace in traces for edge in (trace.core.start, trace.core.end)})
    paths: list[_Path] = [None]
    for piece in (Span(*ends) for ends in pairwise(edges)):
        rivals = [trace for trace in traces if trace.core.holds(piece.middle)]
        paths = [
            max((_extended(path, piece, trace) for path in paths), key=_worth) for trace in rivals
        ] or paths

    pieces, path = [], max(paths, key=_worth)
    while path:
        _, last, path = path
        pieces.append(last)
    stretches: list[list[Trace]] = []
    for trace, group in groupby(reversed(pieces), lambda piece: piece[1]):
        won = [span for span, _ in group]
        kept = _cut_to(trace, Span(won[0].start, won[-1].end))
        if stretches and _runs_on(stretches[-1][-1], kept):
            stretches[-1].append(kept)
        else:
            stretches.append([kept])
    return stretches


def _worth(path: _Path) -> float:
    return path[0] if path else 0.0


def _extended(path: _Path, piece: Span, trace: Trace) -> _Path:
    worth = _worth(path) + piece.duration * (trace.agreement - _RETIMED * (trace.link.speed != 1))
    if path is None:
        return worth - _FAR_AHEAD * math.log1p(abs(trace.link.match_time)), (piece, trace), None
    before, other = path[1]
    if other is not trace:
        worth -= _REFRAMING * (not trace.link.framing.is_among([other.link.framing]))
        skip = trace.link.in_match(piece.start) - other.link.in_match(before.end)
        worth -= (
            _EDIT + _GOING_BACK * (skip < -_SAME_FRAME_SECONDS) + _FAR_AHEAD * math.log1p(abs(skip))
        )
    return worth, (piece, trace), path


def _cut_to(trace: Trace, won: Span) -> Trace:
    """It keeps its dissolves, where a rival shares the screen and takes no more than that."""
    core, reach = trace.core, trace.reach
    fades_in = reach.start < core.start > won.start - _SHARED_SECONDS
    fades_out = reach.end > core.end < won.end + _SHARED_SECONDS
    start, end = (reach if fades_in else won).start, (reach if fades_out else won).end
    return replace(trace, core=won, reach=Span(start, end))


def _runs_on(first: Trace, second: Trace) -> bool:
    join = Span(first.core.end, second.core.start)
    skip = second.link.in_match(join.middle) - first.link.in_match(join.middle)
    return join.duration < _LONGEST_JOIN_SECONDS and abs(skip) < _SAME_FRAME_SECONDS
