"""Working through the reel, until each stretch is traced to the match or given up."""

from collections.abc import Iterator, Sequence

from touchline.alignment.footage import MatchFootage, ReelFootage
from touchline.alignment.framing import Framing, altered_framings, plain_framings
from touchline.alignment.result import left_over
from touchline.alignment.search import Search
from touchline.alignment.tracing import Trace, follow
from touchline.analysis.shots import clear_spans
from touchline.timeline import Span
from touchline.work import Progress

SHORTEST_SECONDS = 0.5

_WINDOW_SECONDS = 2.2  # of the match
_OTHER_SPEEDS = (0.5, 0.75, 0.35, 0.25, 1.3, 2.0)
_REMEMBERED_FRAMINGS = 3
_LEADS = 6
_LEAST_CONFIDENCE = 0.36
_CONVINCING = 0.6  # no need to try other framings and speeds


def find_traces(reel: ReelFootage, match: MatchFootage, progress: Progress) -> list[Trace]:
    """They overlap wherever the match holds the same footage twice."""
    prober = _Prober(reel, match)
    shots = clear_spans(reel.boundaries, reel.whole.end)
    # A framing that a later shot gave away may be the key to an earlier one, so go round twice.
    for thorough in (True, False):
        for shot in shots:
            progress("aligning" if thorough else "checking gaps", shot.start / reel.whole.end)
            prober.explore(shot, thorough)
    return prober.traces


class _Prober:
    def __init__(self, reel: ReelFootage, match: MatchFootage) -> None:
        self.traces: list[Trace] = []
        self._reel, self._match, self._search = reel, match, Search(reel, match)
        self._plain = plain_framings(reel.shape, (part.shape for part in match.parts))
        self._altered = altered_framings(self._plain)
        self._recent: list[Framing] = []

    def explore(self, span: Span, thorough: bool) -> None:
        for gap in left_over(span, (trace.reach for trace in self.traces), SHORTEST_SECONDS):
            found = self._probe(gap, thorough)
            self.traces += found
            if any(trace.core.overlap(gap) > SHORTEST_SECONDS / 2 for trace in found):
                self.explore(gap, thorough)
            elif gap.duration > _WINDOW_SECONDS:
                self.explore(Span(gap.start, gap.middle), thorough)
                self.explore(Span(gap.middle, gap.end), thorough)

    def _probe(self, gap: Span, thorough: bool) -> list[Trace]:
        earlier = [trace for trace in self.traces if trace.core.start < gap.start]
        last = max(earlier, key=lambda trace: trace.core.end, default=None)
        after = last.link.in_match(last.core.end) if last else 0.0
        found: list[Trace] = []
        for framings, speed, count in self._guesses(thorough):
            seconds = min(gap.duration, _WINDOW_SECONDS / speed)
            window = Span(gap.middle, gap.middle).padded(seconds / 2)
            for lead in self._search.leads(window, framings, speed, count, after):
                trace = follow(self._reel, self._match, lead, window)
                if trace and trace.confidence >= _LEAST_CONFIDENCE:
                    found.append(trace)
            if any(trace.confidence >= _CONVINCING for trace in found):
                break
        if found:
            framing = max(found, key=lambda trace: trace.confidence).link.framing
            others = [known for known in self._recent if not known.is_like(framing)]
            self._recent = [framing, *others][:_REMEMBERED_FRAMINGS]
        return found

    def _guesses(self, thorough: bool) -> Iterator[tuple[Sequence[Framing], float, int]]:
        """Framings, a speed and how many leads to follow: the likeliest and cheapest first."""
        known = [*self._recent, *self._plain]
        yield known, 1.0, _LEADS
        if thorough:
            yield self._altered, 1.0, _LEADS
        for speed in _OTHER_SPEEDS:
            yield known, speed, 2
        if thorough:
            yield self._altered, _OTHER_SPEEDS[0], 2
