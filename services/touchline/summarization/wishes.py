"""A brief, looked up in one match."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from touchline.errors import FailedPreconditionError, InvalidArgumentError
from touchline.summarization.brief import Brief, Mark, Minute, Moment
from touchline.summarization.cutting import Cutter
from touchline.summarization.narration import Narrator, gravity
from touchline.summarization.story import Story
from touchline.summarization.style import Offer
from touchline.timeline import SIDES, Event, Kind, Span, Timeline, clock

_NEAR_SECONDS = 10
_MOST_NAMES_SHOWN = 30


class Wishes:
    def __init__(self, brief: Brief, timelines: Sequence[Timeline]) -> None:
        self._brief, self._timelines = brief, timelines
        self._teams = self._teams_meant()
        self._players = self._players_meant()
        self._banned_events: set[tuple[int, float]] = set()
        self._banned_spans: list[list[Span]] = [[] for _ in timelines]
        for moment in brief.excludes:
            self._ban(moment)

    @property
    def narrow(self) -> bool:
        brief = self._brief
        return bool(brief.teams or brief.players or brief.excludes or 0 in brief.weights.values())

    def weight(self, part: int, event: Event | None) -> float:
        """How much footage of `event` is wanted, beside the usual 1."""
        if event is None:
            return 0 if self._teams or self._players else self._brief.weight(Kind.INCIDENT)
        unwanted = (
            (part, event.time) in self._banned_events
            or (self._teams and event.team not in self._teams)
            or (self._players and event.player not in self._players)
        )
        return 0 if unwanted else self._brief.weight(event.label)

    def banned(self, part: int) -> Sequence[Span]:
        return self._banned_spans[part]

    def pins(self) -> list[Offer]:
        return [self._pin(moment) for moment in self._brief.pins]

    def _pin(self, moment: Moment) -> Offer:
        part, span = self._place(moment)
        timeline = self._timelines[part]
        cutter, narrator = Cutter(timeline), Narrator(timeline, part)
        if isinstance(moment, Minute):
            event = max(narrator.events_in(span), key=gravity, default=None)
        elif span.duration:
            event = None
        else:
            event = self._event_at(part, span.start)
            told = event or Event(span.start, Kind.INCIDENT, 0, span)
            span = Story(told, timeline, cutter).essentials()
            if not span.holds(moment.start):  # the editor pointed at a reaction or a replay
                event, told = None, Event(moment.start, Kind.INCIDENT, 0, span)
                span = Story(told, timeline, cutter).essentials()
        if event:
            span = Story(event, timeline, cutter).essentials()
        span = Span(cutter.on_frame(span.start), cutter.on_frame(span.end))
        if any(span.overlap(banned) for banned in self.banned(part)):
            raise InvalidArgumentError(
                f"{_spoken(moment)} is both pinned and excluded; ask for one or the other."
            )
        return Offer(span.start, span.end, part, 1, event or narrator.event_told(span))

    def _ban(self, moment: Moment) -> None:
        part, span = self._place(moment)
        narrator = Narrator(self._timelines[part], part)
        events = list(narrator.events_in(span))
        if not span.duration:
            event = self._event_at(part, span.start) or narrator.event_told(span)
            events = list(narrator.events_in(event.action)) if event else []
            self._banned_spans[part] += [event.action] if event else []
            span = span.padded(1)
        self._banned_spans[part].append(span)
        self._banned_events |= {(part, event.time) for event in events}

    def _event_at(self, part: int, time: float) -> Event | None:
        narrator, here = Narrator(self._timelines[part], part), Span(time, time)
        near = narrator.events_in(here.padded(_NEAR_SECONDS))
        return None if narrator.is_replay(here) else max(near, key=gravity, default=None)

    def _place(self, moment: Moment) -> tuple[int, Span]:
        if isinstance(moment, Minute):
            return self._place_of_minute(moment)
        if not 0 <= moment.part < len(self._timelines):
            raise InvalidArgumentError(
                f"A moment is in part {moment.part + 1}, and the match has {len(self._timelines)}."
            )
        duration = self._timelines[moment.part].duration
        if not 0 <= moment.start < duration:
            raise InvalidArgumentError(
                f"A moment is at {moment.start:g} s of part {moment.part + 1}, which lasts "
                f"{duration:g} s; give a time in the video."
            )
        if moment.end is not None and not moment.end > moment.start:
            raise InvalidArgumentError(f"{_spoken(moment)} must end after it starts.")
        return moment.part, Span(moment.start, min(moment.end or moment.start, duration))

    def _place_of_minute(self, minute: Minute) -> tuple[int, Span]:
        shown = [
            (part, Span(max(start, period.start), min(start + 60, period.end)))
            for part, timeline in enumerate(self._timelines)
            for period in timeline.periods
            if period.number == minute.start.period
            for start in [period.kick_off + minute.start.seconds]
            if period.overlap(Span(start, start + 60))
        ]
        if shown:
            return max(shown, key=lambda place: place[1].duration)
        if any(timeline.periods for timeline in self._timelines):
            raise InvalidArgumentError(f"{_spoken(minute)} is not in the video.")
        raise FailedPreconditionError(
            f"{_spoken(minute)} cannot be found, since no match clock could be read; give the "
            "kick-offs, or a time in the video."
        )

    def _teams_meant(self) -> set[str]:
        known = {event.team for event in self._events() if event.team}
        known |= {team for timeline in self._timelines for team in timeline.teams}
        meant = set()
        for wish in self._brief.teams:
            side = wish.strip().casefold()
            named = {
                t.teams[SIDES.index(side)] for t in self._timelines if t.teams and side in SIDES
            }
            if side in SIDES and (named or known & {*SIDES}):
                meant |= named | {side}
            else:
                meant.add(_one_of(known, wish, "team"))
        return meant

    def _players_meant(self) -> set[str]:
        known = {event.player for event in self._events() if event.player}
        return {_one_of(known, wish, "player") for wish in self._brief.players}

    def _events(self) -> Iterable[Event]:
        return (event for timeline in self._timelines for event in timeline.events)


def _one_of(known: set[str], wish: str, what: str) -> str:
    """The name that `wish` is, or the only one that it is some words of."""
    if not known:
        raise FailedPreconditionError(
            f"Nothing says which {what} did what in this match; give an event feed that does."
        )
    words = _words(wish)
    found = [name for name in known if _words(name) == words]
    found = found or [name for name in known if words and words <= _words(name)]
    if len(found) == 1:
        return found[0]
    names = sorted(found or known)
    choices = ", ".join(names[:_MOST_NAMES_SHOWN]) + ", ..." * (len(names) > _MOST_NAMES_SHOWN)
    raise InvalidArgumentError(
        f"{wish[:80]!r} names {'more than one' if found else 'no'} {what} in this match; "
        f"give one of: {choices}."
    )


def _words(name: str) -> set[str]:
    """Without case or accents, which people do not type alike."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return set(re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c))))


def _spoken(moment: Moment) -> str:
    if isinstance(moment, Mark):
        return f"The moment at {clock(moment.start)} of part {moment.part + 1}"
    return f"Minute {moment.start.minute}"
