"""Fits a reel to its brief: pins first, then the goals, then the best that the style offers."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from touchline.errors import InvalidArgumentError
from touchline.summarization.assembly import Assembly
from touchline.summarization.brief import Brief
from touchline.summarization.cutting import SHORTEST_FRAGMENT_SECONDS, Cutter
from touchline.summarization.narration import Narrator
from touchline.summarization.story import Story
from touchline.summarization.style import Offer, Part, Style
from touchline.summarization.wishes import SHORTEST_MOMENT_SECONDS, Wishes
from touchline.timeline import Event, Kind, Reel, Span, clock

_SHORT_CLIP_SECONDS = 60
_PADDING_SHARE = 0.05  # of the best offer's worth; a reel is better short than filled with less


def choose_highlights(parts: Sequence[Part], brief: Brief, style: Style) -> Reel:
    return _Edit(parts, brief, style).reel()


class _Edit:
    def __init__(self, parts: Sequence[Part], brief: Brief, style: Style) -> None:
        self._parts, self._length, self._style = parts, brief.length, style
        self._timelines = [part.timeline for part in parts]
        self._cutters = [Cutter(timeline) for timeline in self._timelines]
        self._narrators = [Narrator(t, number) for number, t in enumerate(self._timelines)]
        self._wishes = Wishes(brief, self._timelines)
        banned = [self._wishes.banned(number) for number in range(len(parts))]
        self._assembly = Assembly(brief.length or math.inf, banned)

    def reel(self) -> Reel:
        self._add_pins()
        missed = self._add_goals()
        # Only now are the gaps between them closed, lest one take a goal's room.
        for offer in tuple(self._assembly.taken):
            self._assembly.add(offer)
        self._add_offers()
        segments = tuple(
            self._narrators[run.part].segment(run, run.event(offers), min(worth, 1))
            for run, offers in self._assembly.contents()
            for worth in [max(offer.worth for offer in offers)]
        )
        warnings = [
            *((number, w) for number, t in enumerate(self._timelines) for w in t.warnings),
            *((part, f"The goal at {clock(goal.time)} did not fit.") for part, goal in missed),
            *self._wishes.doubts(),
        ]
        count = len(self._parts)
        named = (f"Part {n + 1} of {count}: {text}" if count > 1 else text for n, text in warnings)
        return Reel(segments, "" if segments else self._why_empty(), tuple(named))

    def _add_pins(self) -> None:
        pins = self._wishes.pins()
        pieces = (piece for pin in pins if pin.duration > 0 for piece in self._allowed(pin))
        if not all(self._assembly.add(piece, join=False) for piece in pieces):
            raise InvalidArgumentError(
                f"The pinned moments last {sum(pin.duration for pin in pins):.1f} s, and the "
                f"length is {self._length:g}; give a longer reel, or fewer pins."
            )

    def _add_goals(self) -> list[tuple[int, Event]]:
        """Every goal gets its moment before any gets more. Returns those with no room."""
        goals = [
            (part, event)
            for part, timeline in enumerate(self._timelines)
            for event in timeline.events
            if event.label == Kind.GOAL and self._wishes.weight(part, event)
        ]
        goals.sort(key=lambda goal: -goal[1].score)
        waiting = self._not_shown(goals)
        pinned = [(part, goal) for part, goal in goals if self._assembly.shows(part, goal.time)]
        stories = [self._story(part, goal) for part, goal in waiting]
        needed = sum(story.essentials().duration for story in stories)
        room = self._assembly.seconds_left
        for (part, goal), story in zip(waiting, stories, strict=True):
            span = story.essentials()
            if needed > room:
                least = min(SHORTEST_MOMENT_SECONDS, self._length or room)
                share = max(room / len(waiting), least)
                span = span if span.duration <= share else story.squeezed(share)
            for piece in self._allowed(Offer(span.start, span.end, part, 1, goal)):
                if piece.holds(goal.time) or not span.holds(goal.time):
                    self._assembly.add(piece, join=False)
        for part, goal in pinned:
            span = self._story(part, goal).essentials()
            for piece in self._allowed(Offer(span.start, span.end, part, 1, goal)):
                self._assembly.add(piece, join=False)
        return self._not_shown(goals)

    def _not_shown(self, goals: Sequence[tuple[int, Event]]) -> list[tuple[int, Event]]:
        return [(part, goal) for part, goal in goals if not self._assembly.shows(part, goal.time)]

    def _add_offers(self) -> None:
        weighed = sorted(self._weighed_offers(), key=lambda pair: -pair[0].worth)
        if not weighed:
            return
        offers = [offer for offer, _ in weighed]
        best = offers[0]
        if not self._assembly.runs and self._length and best.duration > self._length:
            self._assembly.add(self._squeezed(best, self._length))
            return
        # Weighting one kind up must not push the others under the bar.
        standard = min(best.worth, max(offer.worth / weight for offer, weight in weighed))
        least = self._style.least_worth(standard)
        least = min(least, _PADDING_SHARE * standard) if self._length else least
        for offer in offers:
            orphan = (
                offer.extra
                and offer.event
                and not self._assembly.shows(offer.part, offer.event.time)
            )
            if offer.worth >= least and not orphan:
                self._assembly.add(offer)

    def _weighed_offers(self) -> Iterator[tuple[Offer, float]]:
        for offer in self._style.offers(self._parts):
            event = offer.event or self._narrators[offer.part].event_told(offer)
            weight = self._wishes.weight(offer.part, event)
            if (worth := offer.worth * weight) > 0:
                for piece in self._allowed(replace(offer, worth=worth, event=event)):
                    if not self._wishes.gives_away(piece):
                        yield piece, weight

    def _allowed(self, offer: Offer) -> list[Offer]:
        """What is left of `offer` once the excluded footage is taken out."""
        pieces, cutter = [offer], self._cutters[offer.part]
        for ban in self._wishes.banned(offer.part):
            if ban.overlap(offer):
                before, after = cutter.on_frame(ban.start), cutter.on_frame(ban.end, later=True)
                pieces = [
                    side
                    for piece in pieces
                    for side in (
                        replace(piece, end=min(piece.end, before)),
                        replace(piece, start=max(piece.start, after)),
                    )
                    if side.duration >= SHORTEST_FRAGMENT_SECONDS
                ]
        return pieces

    def _squeezed(self, offer: Offer, seconds: float) -> Offer:
        shown = offer.event if offer.event and offer.holds(offer.event.time) else None
        moment = shown or Event(offer.middle, Kind.INCIDENT, 0, Span(offer.start, offer.end))
        span = self._story(offer.part, moment).squeezed(seconds)
        squeezed = replace(offer, start=span.start, end=span.end)
        return max(self._allowed(squeezed), key=lambda piece: piece.duration, default=offer)

    def _story(self, part: int, event: Event) -> Story:
        return Story(event, self._timelines[part], self._cutters[part])

    def _why_empty(self) -> str:
        if self._wishes.narrow:
            return "Nothing that stood out passes the filters, weights and exclusions."
        note = "Nothing stood out: no live play led to a replay, a celebration or a roar."
        if max((t.duration for t in self._timelines), default=0) < _SHORT_CLIP_SECONDS:
            note += " A clip of under a minute gives little ordinary play to compare with."
        return note
