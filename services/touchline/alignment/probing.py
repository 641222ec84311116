"""Working through the reel, until each stretch is traced to the match or given up."""

from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from touchline.alignment.footage import MATCH_RATE, MatchFootage, ReelFootage
from touchline.alignment.framing import Framing, altered_framings, plain_framings
from touchline.alignment.ordering import choose
from touchline.alignment.result import left_over
from touchline.alignment.search import Search
from touchline.alignment.tracing import Trace, follow
from touchline.analysis.arrays import merged
from touchline.analysis.shots import shot_spans
from touchline.timeline import Span
from touchline.work import Progress

_SHORTEST_SECONDS = 0.5
_SHORTEST_HALVED_SECONDS = 1.8
_WINDOW_SECONDS = 2.2  # of the match
_OTHER_SPEEDS = (0.5, 0.75, 0.35, 0.25, 1.4, 2.0)
_REMEMBERED_FRAMINGS = 3
_LONGEST_WIPE_SECONDS = 2.5
_TRACES_OF_CONTEXT = 40
_LEAST_CONFIDENCE = 0.33
_CONVINCING = 0.52  # few look-alikes get this far, so there is no need to look further
_OF_THE_USUAL = 0.58  # of the confidence that this reel's quality allows


class _Guess(NamedTuple):
    framings: Sequence[Framing]
    speed: float
    leads: int


def find_traces(reel: ReelFootage, match: MatchFootage, progress: Progress) -> list[Trace]:
    """They overlap wherever the match holds the same footage twice."""
    prober, tried = _Prober(reel, match, progress), []
    shots = shot_spans(reel.boundaries, reel.whole.end)
    for shot in shots:
        tried.append(prober.known)
        prober.explore("aligning", shot)
    # A framing that a later shot gave away may be the key to an earlier one.
    for shot, old in zip(shots, tried, strict=True):
        if new := [framing for framing in prober.known if not framing.is_among(old)]:
            prober.explore("checking gaps", shot, new)
    if not _same_match(prober.convincing, reel.whole):
        return []
    least = _OF_THE_USUAL * median(trace.confidence for trace in prober.convincing)
    return [trace for trace in prober.traces if trace.confidence >= least]


def _same_match(convincing: Sequence[Trace], reel: Span) -> bool:
    """A broadcaster's other matches have its logo wipes in common with this one, and no more."""
    cores = [trace.core for trace in convincing]
    covered = sum(span.duration for span in merged(cores))
    return covered > reel.duration / 4 or any(
        core.duration > _LONGEST_WIPE_SECONDS for core in cores
    )


class _Prober:
    def __init__(self, reel: ReelFootage, match: MatchFootage, progress: Progress) -> None:
        self.traces: list[Trace] = []
        self._reel, self._match, self._progress = reel, match, progress
        self._search = Search(reel, match)
        self._plain = plain_framings(reel.shape, (part.shape for part in match.parts))
        self._altered = altered_framings(self._plain)
        self._recent: list[Framing] = []

    @property
    def known(self) -> list[Framing]:
        return self._recent + [each for each in self._plain if not each.is_among(self._recent)]

    @property
    def convincing(self) -> list[Trace]:
        return [trace for trace in self.traces if trace.confidence >= _CONVINCING]

    def explore(self, stage: str, shot: Span, only: Sequence[Framing] = ()) -> None:
        """Probe the middle of each gap between jump cuts, and then whatever that leaves open."""
        spans = [shot]
        while spans:
            gaps = left_over(
                spans.pop(), (each.core for each in self.convincing), _SHORTEST_SECONDS
            )
            if not gaps:
                continue
            gap, *later = gaps
            self._progress(stage, gap.start / self._reel.whole.end)
            spans += reversed(later)
            inner = gap.padded(-2 * _SHORTEST_SECONDS)
            if (cut := self._reel.cut_between(inner.start, inner.end)) is not None:
                spans += [Span(cut, gap.end), Span(gap.start, cut)]
            elif self._probe(gap, only):
                spans.append(gap)
            elif (split := self._split(gap)) is not None:
                spans += [Span(split, gap.end), Span(gap.start, split)]

    def _split(self, gap: Span) -> float | None:
        """At a jump cut, which the boundary detector takes for movement, or else in the middle."""
        inner = gap.padded(-_SHORTEST_SECONDS)
        cut = self._reel.cut_between(inner.start, inner.end)
        return gap.middle if cut is None and gap.duration > _SHORTEST_HALVED_SECONDS else cut

    def _probe(self, gap: Span, only: Sequence[Framing]) -> bool:
        """Whether some of `gap` is now accounted for."""
        earlier = [trace for trace in self.convincing if trace.core.start < gap.start]
        so_far = choose(earlier[-_TRACES_OF_CONTEXT:])
        after = so_far[-1][-1].link.in_match(gap.start) if so_far else 0.0
        for framings, speed, count in self._guesses(only):
            seconds = min(gap.duration, _WINDOW_SECONDS / speed)
            window = Span(gap.middle, gap.middle).padded(seconds / 2)
            leads = self._search.leads(window, framings, speed, count, after)
            followed = (follow(self._reel, self._match, lead, window) for lead in leads)
            found = [each for each in followed if each and each.confidence >= _LEAST_CONFIDENCE]
            self.traces += found
            best = max(found, key=lambda trace: trace.confidence, default=None)
            if (
                best
                and best.confidence >= _CONVINCING
                and best.core.overlap(gap) > 1 / MATCH_RATE / 2
            ):
                others = [old for old in self._recent if not old.is_among([best.link.framing])]
                self._recent = [best.link.framing, *others][:_REMEMBERED_FRAMINGS]
                return True
        return False

    def _guesses(self, only: Sequence[Framing]) -> Iterator[_Guess]:
        """The likeliest and cheapest first."""
        known = only or self.known
        yield _Guess(known, 1.0, leads=6)
        if not only:
            yield _Guess(self._altered, 1.0, leads=6)
        for speed in _OTHER_SPEEDS:
            yield _Guess(known, speed, leads=2)
        if not only:
            yield _Guess(self._altered, _OTHER_SPEEDS[0], leads=2)
