"""Where a time on the match clock falls in a match's videos."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from touchline.errors import InvalidArgumentError
from touchline.interchange.lineup.periods import regular_seconds
from touchline.interchange.merging import can_be, events_in
from touchline.interchange.times import MINUTE
from touchline.timeline import (
    PERIOD_MINUTES,
    Event,
    Feed,
    FeedEvent,
    Kind,
    MatchTime,
    Period,
    Span,
    Timeline,
)

GOAL_SLACK_SECONDS = 120
"""A feed and a scoreboard may be this far apart about one goal."""

_UNSEEN_CLOCK_SECONDS = 30  # a scoreboard comes on after kick-off, and goes off after a goal
_TYPED_SLACK_SECONDS = 15


@dataclass(frozen=True)
class Sighting(Span):
    """The stretch of a video that a feed's event is in. For an exact time, an instant."""

    part: int
    told: FeedEvent

    @property
    def clipped(self) -> bool:
        """Whether most of its minute is outside the video, and not for the whistle's sake."""
        time = self.told.time
        return self.duration < self.told.doubt / 2 and time.seconds < regular_seconds(time.period)


def sight(feed: Feed, parts: Sequence[Timeline]) -> tuple[list[Sighting], list[FeedEvent]]:
    """The events that the videos show, and those that they do not."""
    clock = _Clock(parts)
    sure = [(event, clock.find(event)) for event in feed.events if not event.otherwise]
    typed_to_fit = all(found for _, found in sure)
    settled = [
        clock.settle(event, typed_to_fit, feed.name) for event in feed.events if event.otherwise
    ]
    looked = [*sure, *((event, clock.find(event)) for event in settled)]
    return [found for _, found in looked if found], [event for event, found in looked if not found]


def board_goals(timeline: Timeline, near: Span) -> list[Event]:
    around = events_in(timeline.events, near.padded(GOAL_SLACK_SECONDS))
    return [event for event in around if event.label == Kind.GOAL]


class _Clock:
    def __init__(self, parts: Sequence[Timeline]) -> None:
        self._parts = parts
        self._periods: dict[int, list[tuple[int, Period]]] = {n: [] for n in PERIOD_MINUTES}
        for part, timeline in enumerate(parts):
            for period in timeline.periods:
                self._periods[period.number].append((part, period))

    def find(self, event: FeedEvent) -> Sighting | None:
        """In the stretch of its period that shows the most of it, or comes nearest."""
        best, most = None, float(-_UNSEEN_CLOCK_SECONDS)
        for part, period in self._periods[event.time.period]:
            start = period.kick_off + event.time.seconds
            end = start + event.doubt
            shown = min(end, period.end) - max(start, period.start)
            if shown > 0:
                start, end = max(start, period.start), min(end, period.end)
                held = events_in(self._parts[part].events, Span(start, end))
                if event.kind == Kind.GOAL and any(seen.label == Kind.GOAL for seen in held):
                    shown += MINUTE  # a minute that is cut in two has its goal in either piece
            if shown > most and (period.holds(start) or self._is_clockless(part, start)):
                best, most = (
                    Sighting(start, min(end, self._parts[part].duration), part, event),
                    shown,
                )
        return best

    def settle(self, event: FeedEvent, typed_to_fit: bool, name: str) -> FeedEvent:
        """The reading of an ambiguous time that the video bears out."""
        assert event.otherwise
        first, second = (replace(event, time=time) for time in (event.time, event.otherwise))
        lead = self._support(first, typed_to_fit) - self._support(second, typed_to_fit)
        if not lead and not event.likely and (self.find(first) or self.find(second)):
            periods = sorted(time.period for time in (first.time, second.time))
            raise InvalidArgumentError(
                f"{name}, {event.place}: the {event.kind.words} could be at {first.time.minute} "
                f"or at {second.time.minute}, and the video does not show which; add a `half` "
                f"column with {periods[0]} or {periods[1]}, or write added time as 45+2:13."
            )
        return first if lead >= 0 else second

    def _support(self, event: FeedEvent, typed_to_fit: bool) -> int:
        found = self.find(event)
        if not found:
            return -1 if self._never_came(event.time) else 0
        timeline = self._parts[found.part]
        if event.kind == Kind.GOAL and board_goals(timeline, found):
            return 3
        near = events_in(timeline.events, found.padded(_TYPED_SLACK_SECONDS))
        if event.doubt < MINUTE and any(can_be(seen, event.kind) for seen in near):
            return 2
        return int(typed_to_fit)

    def _never_came(self, time: MatchTime) -> bool:
        """Whether the video has the end of that period, or of a match with no extra time."""
        number = time.period - 1 if time.period == 3 and not self._periods[3] else time.period
        played = max((p.end - p.kick_off for _, p in self._periods[number]), default=0)
        return played >= regular_seconds(number) and (number < time.period or time.seconds > played)

    def _is_clockless(self, part: int, time: float) -> bool:
        timeline = self._parts[part]
        return 0 <= time < timeline.duration and timeline.match_time(time) is None
