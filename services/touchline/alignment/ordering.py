"""Choosing between traces that claim the same stretch of the reel.

The one that agrees best wins. Between equals, as when a replay repeats live pictures, the winner
makes for the fewest edits and keeps to the match's order.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from operator import attrgetter

from touchline.alignment.tracing import Trace
from touchline.timeline import Span

# All in seconds of full agreement.
_EDIT, _REFRAMING, _GOING_BACK, _FAR_AHEAD = 0.1, 0.1, 0.08, 0.005
_RETIMED = 0.05  # a second: a slow replay was more likely taken as it was than made anew
_AS_GOOD = 0.03  # two encodings of the same pictures differ in agreement by about this much
_SAME_FRAME_SECONDS = 0.12
_LONGEST_JOIN_SECONDS = 1.0
_SHARED_SECONDS = 0.5


@dataclass(frozen=True)
class _Path:
    """One way to account for the reel, up to the end of `piece`."""

    worth: float
    piece: Span
    trace: Trace
    before: "_Path | None"


def choose(traces: Sequence[Trace]) -> list[list[Trace]]:
    """Each unbroken stretch of the match, in reel order, as the one or more traces that show it."""
    stretches: list[list[Trace]] = []
    for trace, group in groupby(_best_path(traces), attrgetter("trace")):
        won = [step.piece for step in group]
        kept = _cut_to(trace, Span(won[0].start, won[-1].end))
        if stretches and _runs_on(stretches[-1][-1], kept):
            stretches[-1].append(kept)
        else:
            stretches.append([kept])
    return stretches


def _best_path(traces: Sequence[Trace]) -> list[_Path]:
    """Viterbi's algorithm, over the pieces into which the traces' ends cut the reel."""
    edges = sorted({edge for trace in traces for edge in (trace.core.start, trace.core.end)})
    paths: list[_Path] = []
    for piece in (Span(*ends) for ends in pairwise(edges)):
        rivals = [trace for trace in traces if trace.core.holds(piece.middle)]
        if rivals:
            enough = max(trace.agreement for trace in rivals) - _AS_GOOD
            paths = [_extended(paths, piece, t, min(t.agreement, enough)) for t in rivals]
    steps, step = [], max(paths, key=attrgetter("worth"), default=None)
    while step:
        steps.append(step)
        step = step.before
    return steps[::-1]


def _extended(paths: Sequence[_Path], piece: Span, trace: Trace, agreement: float) -> _Path:
    def brought(path: _Path | None) -> float:
        if path is None:
            return -_FAR_AHEAD * math.log1p(abs(trace.link.match_time))
        if path.trace is trace:
            return path.worth
        skip = trace.link.in_match(piece.start) - path.trace.link.in_match(path.piece.end)
        order = _GOING_BACK * (skip < -_SAME_FRAME_SECONDS) + _FAR_AHEAD * math.log1p(abs(skip))
        reframed = not trace.link.framing.is_among([path.trace.link.framing])
        return path.worth - _EDIT - order - _REFRAMING * reframed

    before = max(paths, key=brought, default=None)
    gain = piece.duration * (agreement - _RETIMED * (trace.link.speed != 1))
    return _Path(brought(before) + gain, piece, trace, before)


def _cut_to(trace: Trace, won: Span) -> Trace:
    """It keeps its dissolves, where a rival shares the screen and takes no more than that."""
    core, reach = trace.core, trace.reach
    fades_in = reach.start < core.start and won.start - core.start < _SHARED_SECONDS
    fades_out = reach.end > core.end and core.end - won.end < _SHARED_SECONDS
    start, end = (reach if fades_in else won).start, (reach if fades_out else won).end
    return replace(trace, core=won, reach=Span(start, end))


def _runs_on(first: Trace, second: Trace) -> bool:
    join = Span(first.core.end, second.core.start)
    skip = second.link.in_match(join.middle) - first.link.in_match(join.middle)
    return join.duration < _LONGEST_JOIN_SECONDS and abs(skip) < _SAME_FRAME_SECONDS
