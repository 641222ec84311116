"""A brief, looked up in one match."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from touchline.errors import FailedPreconditionError, InvalidArgumentError
from touchline.interchange.words import unaccented
from touchline.summarization.brief import Brief, Mark, Minute, Moment
from touchline.summarization.cutting import Cutter
from touchline.summarization.narration import Narrator, gravity
from touchline.summarization.story import Story
from touchline.summarization.style import Offer
from touchline.timeline import SIDES, Event, Kind, Span, Timeline, clock

SHORTEST_MOMENT_SECONDS = 4
"""How far a goal or a pinned incident is shortened to make room for the others."""

_NEAR_SECONDS = 10
_INSTANT = 1e-3
_MOST_NAMES_SHOWN = 30


class Wishes:
    def __init__(self, brief: Brief, timelines: Sequence[Timeline]) -> None:
        self._brief, self._timelines = brief, timelines
        self._cutters = [Cutter(timeline) for timeline in timelines]
        self._narrators = [Narrator(timeline, part) for part, timeline in enumerate(timelines)]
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

    def gives_away(self, offer: Offer) -> bool:
        """Whether it shows something greater of a kind that is left out, as a shot its goal."""
        rank = gravity(offer.event)[0] if offer.event else 0
        shown = self._narrators[offer.part].events_in(offer)
        return any(not self._brief.weight(e.label) and gravity(e)[0] > rank for e in shown)

    def doubts(self) -> Iterator[tuple[int, str]]:
        """A sentence, with its part, for each goal that a filter drops for want of a name."""
        for part, timeline in enumerate(self._timelines):
            for goal in (event for event in timeline.events if event.label == Kind.GOAL):
                team = goal.team or next(iter(self._teams), "")
                player = goal.player or next(iter(self._players), "")
                named = replace(goal, team=team, player=player)
                if self.weight(part, named) and not self.weight(part, goal):
                    at = clock(goal.time)
                    yield part, f"The goal at {at} is left out, since nothing says whose it is."

    def banned(self, part: int) -> Sequence[Span]:
        return self._banned_spans[part]

    def pins(self) -> list[Offer]:
        """Where the length is tight, those that leave their extent open are shortened alike."""
        moments, length = self._brief.pins, self._brief.length or math.inf
        pins = [self._pin(moment, math.inf) for moment in moments]
        if sum(pin.duration for pin in pins) <= length:
            return pins
        exact = [pin.duration for pin, m in zip(pins, moments, strict=True) if _is_exact(m)]
        share = (length - sum(exact)) / max(len(pins) - len(exact), 1)
        return [self._pin(m, max(share, min(SHORTEST_MOMENT_SECONDS, length))) for m in moments]

    def _pin(self, moment: Moment, most_seconds: float) -> Offer:
        part, span, event = self._pointed_at(moment)
        needed = span
        if event or not span.duration:
            time = event.time if event else span.start
            story, needed = self._story(part, event or _bare(time)), Span(time, time + _INSTANT)
            span = story.essentials()
            span = span if span.duration <= most_seconds else story.squeezed(most_seconds)
        cutter = self._cutters[part]
        span = Span(cutter.on_frame(span.start), cutter.on_frame(span.end))
        if any(needed.overlap(banned) for banned in self.banned(part)):
            raise InvalidArgumentError(
                f"{_spoken(moment)} is both pinned and excluded; ask for one or the other."
            )
        return Offer(span.start, span.end, part, 1, event or self._narrators[part].event_told(span))

    def _pointed_at(self, moment: Moment) -> tuple[int, Span, Event | None]:
        """The place of a pin, and the incident that it means, if any."""
        if isinstance(moment, Minute):
            places = self._places_of_minute(moment)
            held = [(p, span, e) for p, span in places for e in self._events_held(p, span)]
            longest = max(places, key=lambda place: place[1].duration)
            return max(held, key=lambda each: gravity(each[2])) if held else (*longest, None)
        part, span = self._place(moment)
        event = None if span.duration else self._event_at(part, span.start)
        if event and not self._story(part, event).essentials().holds(span.start):
            event = None  # the editor pointed at a reaction
        return part, span, event

    def _ban(self, moment: Moment) -> None:
        if isinstance(moment, Minute):
            for part, span in self._places_of_minute(moment):
                self._ban_footage(part, span)
            return
        part, span = self._place(moment)
        if span.duration:
            self._ban_footage(part, span)
            return
        narrator, time = self._narrators[part], span.start
        event = (
            narrator.event_told(span) if narrator.is_replay(span) else self._event_at(part, time)
        )
        around = event.action if event else self._story(part, _bare(time)).essentials()
        rank = gravity(event)[0] if event else 0
        # What only leads up to a goal does not take the goal with it.
        if not any(gravity(other)[0] > rank for other in self._events_held(part, around)):
            self._ban_footage(part, around)
        self._banned_spans[part].append(span.padded(1))
        self._banned_events |= {(part, event.time)} if event else set()

    def _ban_footage(self, part: int, span: Span) -> None:
        self._banned_spans[part].append(span)
        self._banned_events |= {(part, event.time) for event in self._events_held(part, span)}

    def _events_held(self, part: int, span: Span) -> list[Event]:
        return [event for event in self._narrators[part].events_in(span) if span.holds(event.time)]

    def _event_at(self, part: int, time: float) -> Event | None:
        narrator, here = self._narrators[part], Span(time, time)
        near = narrator.events_in(here.padded(_NEAR_SECONDS))
        return None if narrator.is_replay(here) else max(near, key=gravity, default=None)

    def _story(self, part: int, event: Event) -> Story:
        return Story(event, self._timelines[part], self._cutters[part])

    def _place(self, moment: Mark) -> tuple[int, Span]:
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

    def _places_of_minute(self, minute: Minute) -> list[tuple[int, Span]]:
        """Several, where a recorder or an editor has cut it."""
        shown = [
            (part, Span(max(start, period.start), min(start + 60, period.end)))
            for part, timeline in enumerate(self._timelines)
            for period in timeline.periods
            if period.number == minute.start.period
            for start in [period.kick_off + minute.start.seconds]
            if period.overlap(Span(start, start + 60))
        ]
        if shown:
            return shown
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
                meant |= self._in_every_part(_spellings(known, wish, "team"))
        return meant

    def _in_every_part(self, names: set[str]) -> set[str]:
        """Each part's scoreboard is read alone, so one may misspell the team or not name it."""
        pairs = [timeline.teams or SIDES for timeline in self._timelines]
        sides = {pair.index(name) for pair in pairs for name in names if name in pair}
        return names | {pair[side] for pair in pairs if not names & {*pair} for side in sides}

    def _players_meant(self) -> set[str]:
        known = {event.player for event in self._events() if event.player}
        return {name for wish in self._brief.players for name in _spellings(known, wish, "player")}

    def _events(self) -> Iterable[Event]:
        return (event for timeline in self._timelines for event in timeline.events)


def _bare(time: float) -> Event:
    return Event(time, Kind.INCIDENT, 0, Span(time, time))


def _is_exact(moment: Moment) -> bool:
    return isinstance(moment, Mark) and moment.end is not None


def _spellings(known: set[str], wish: str, what: str) -> set[str]:
    """Of the name that `wish` is, or of the only one that it is some words of."""
    if not known:
        raise FailedPreconditionError(
            f"Nothing says which {what} did what in this match; give an event feed that does."
        )
    words = _words(wish)
    found = [name for name in known if _words(name) == words]
    found = found or [name for name in known if words and words <= _words(name)]
    if len({frozenset(_words(name)) for name in found}) == 1:
        return set(found)
    names = sorted(found or known)
    choices = ", ".join(names[:_MOST_NAMES_SHOWN]) + ", ..." * (len(names) > _MOST_NAMES_SHOWN)
    raise InvalidArgumentError(
        f"{wish[:80]!r} names {'more than one' if found else 'no'} {what} in this match; "
        f"give one of: {choices}."
    )


def _words(name: str) -> set[str]:
    """Without case or accents, which people do not type alike."""
    return set(re.findall(r"\w+", unaccented(name)))


def _spoken(moment: Moment) -> str:
    if isinstance(moment, Mark):
        return f"The moment at {clock(moment.start)} of part {moment.part + 1}"
    return f"Minute {moment.start.minute}"
