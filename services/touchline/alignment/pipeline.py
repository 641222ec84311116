"""Finds where each shot of a finished reel came from, by its pictures alone."""

from collections.abc import Iterator, Sequence

from touchline.alignment.footage import MatchFootage, ReelFootage, read_match, read_reel
from touchline.alignment.ordering import choose
from touchline.alignment.probing import find_traces
from touchline.alignment.result import Alignment, Placement, check_reel_length, left_over, placed
from touchline.alignment.sampling import Video
from touchline.alignment.tracing import Trace
from touchline.errors import InvalidArgumentError
from touchline.media.continuity import check_clock
from touchline.media.probe import probe
from touchline.media.source import Source
from touchline.timeline import Span
from touchline.work import Executor, Progress

MAX_MATCH_HOURS = 12

_SHORTEST_SECONDS = 0.25


def align(
    reel: Source, parts: Sequence[Source], *, executor: Executor, progress: Progress
) -> Alignment:
    if not parts:
        raise InvalidArgumentError("There is no match to align the reel with; give its videos.")
    reel_info, *part_infos = infos = [probe(source) for source in (reel, *parts)]
    check_reel_length(reel_info.duration)
    if (hours := sum(info.duration for info in part_infos) / 3600) > MAX_MATCH_HOURS:
        raise InvalidArgumentError(
            f"The match's videos last {hours:.1f} hours and the limit is {MAX_MATCH_HOURS}; "
            "give one match at a time."
        )
    progress("reading the reel", 0)
    videos = []
    for source, info in zip((reel, *parts), infos, strict=True):
        check_clock(source, info)
        videos.append(Video.surveyed(source, info))
    reel_footage = read_reel(videos[0], executor, progress)
    return align_footage(reel_footage, read_match(videos[1:], executor, progress), progress)


def align_footage(reel: ReelFootage, match: MatchFootage, progress: Progress) -> Alignment:
    stretches = choose(find_traces(reel, match, progress))
    placements = [each for traces in stretches for each in _place(traces, reel, match)]
    unmatched = left_over(reel.whole, (each.reel for each in placements), _SHORTEST_SECONDS)
    return Alignment(tuple(placements), tuple(unmatched))


def _place(traces: list[Trace], reel: ReelFootage, match: MatchFootage) -> Iterator[Placement]:
    """Puts one stretch on the clock of its part, with its ends on that part's frames."""
    first, last = traces[0], traces[-1]
    found = Span(first.link.in_match(first.reach.start), last.link.in_match(last.reach.end))
    number, part = max(enumerate(match.parts), key=lambda each: each[1].overlap(found))
    start, end = max(found.start, part.start), min(found.end, part.end)
    shown = Span(first.link.in_reel(start), last.link.in_reel(end))
    if shown.duration >= _SHORTEST_SECONDS:
        yield placed(
            _on_frames(shown, reel.rate, reel.whole.end),
            number,
            _on_frames(Span(start - part.start, end - part.start), part.rate, part.duration),
            round(max(trace.confidence for trace in traces), 3),
        )


def _on_frames(span: Span, rate: float, duration: float) -> Span:
    start, end = (min(max(round(t * rate) / rate, 0), duration) for t in (span.start, span.end))
    return Span(round(start, 6), round(end, 6))
