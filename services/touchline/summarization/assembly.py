"""A reel being put together."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from touchline.summarization.narration import gravity
from touchline.summarization.style import Offer
from touchline.timeline import Event, Span

_JOIN_SECONDS = 1.5  # dropping less would only make a jump; a wipe between the two stays whole
_ROUNDING_SECONDS = 1e-6


@dataclass(frozen=True)
class Run(Span):
    """Offers that touch, and so play as one segment."""

    part: int

    def event(self, offers: Sequence[Offer]) -> Event | None:
        """Of its offers' events, the greatest that it shows live, or else the greatest."""
        events = (offer.event for offer in offers if offer.event)
        return max(events, key=lambda e: (self.holds(e.time), gravity(e)), default=None)


class Assembly:
    def __init__(self, seconds: float, banned: Sequence[Sequence[Span]]) -> None:
        """`banned` is, for each part, what no segment may touch."""
        self.runs: list[Run] = []
        self.taken: list[Offer] = []
        self.seconds_left = seconds
        self._banned = banned

    def add(self, offer: Offer, *, join: bool = True) -> bool:
        """Take `offer` if there is room. Unless `join`, it pays for no gap beside it."""
        touched = self._near(offer.part, offer.padded(_JOIN_SECONDS * join))
        run = self._joined(offer, touched)
        if any(run.overlap(span) for span in self._banned[offer.part]):
            touched = self._near(offer.part, offer)
            run = self._joined(offer, touched)
        cost = run.duration - sum(old.duration for old in self.runs[touched])
        if offer.duration <= 0 or cost > self.seconds_left + _ROUNDING_SECONDS:
            return False
        self.runs[touched] = [run]
        self.taken.append(offer)
        self.seconds_left -= cost
        return True

    def contents(self) -> list[tuple[Run, list[Offer]]]:
        """Each run, with the offers that it is made of."""
        held: list[list[Offer]] = [[] for _ in self.runs]
        for offer in self.taken:
            held[self._near(offer.part, Span(offer.middle, offer.middle)).start].append(offer)
        return list(zip(self.runs, held, strict=True))

    def shows(self, part: int, time: float) -> bool:
        return any(run.holds(time) for run in self.runs[self._near(part, Span(time, time))])

    def _near(self, part: int, span: Span) -> slice:
        first = bisect_left(self.runs, (part, span.start), key=lambda run: (run.part, run.end))
        last = bisect_right(self.runs, (part, span.end), key=lambda run: (run.part, run.start))
        return slice(first, last)

    def _joined(self, offer: Offer, touched: slice) -> Run:
        runs = self.runs[touched]
        return Run(
            min([offer.start, *(run.start for run in runs)]),
            max([offer.end, *(run.end for run in runs)]),
            offer.part,
        )
