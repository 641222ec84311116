"""Ranks a match's incidents and fits the best of them to a length."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace

from touchline.errors import InvalidArgumentError
from touchline.summarization.cutting import SHORTEST_FRAGMENT_SECONDS, Cutter
from touchline.summarization.story import Addition, Story
from touchline.timeline import Event, Reel, Segment, Timeline

# With no length given, these shares of the best incident's score earn a place.
_INCIDENT_SHARE, _EXTRA_SHARE = 0.6, 0.4
_JOIN_SECONDS = 1.5  # dropping less would only make a jump; a wipe between the two stays whole


@dataclass(frozen=True, eq=False)
class _Incident:
    part: int
    event: Event
    story: Story

    def segment(self, addition: Addition) -> Segment:
        *others, last = self.event.cues or (self.event.label,)
        reason = f"{', '.join(others)} and {last}" if others else last
        if addition.replay:
            minutes, seconds = divmod(int(self.event.time), 60)
            reason = f"replay of the {self.event.label} at {minutes}:{seconds:02}"
        return Segment(addition.span.start, addition.span.end, self.part, self.event.score, reason)


def choose_highlights(timelines: Sequence[Timeline], length: float | None) -> Reel:
    """The reel of a match whose parts are `timelines`, no longer than `length` seconds."""
    if length is not None and not 0 < length < math.inf:
        raise InvalidArgumentError(f"The length is {length:g}; give a number of seconds above 0.")
    incidents = [
        _Incident(part, event, Story(event, timeline, cutter))
        for part, (timeline, cutter) in enumerate((t, Cutter(t)) for t in timelines)
        for event in timeline.events
    ]
    if not incidents:
        return Reel((), "Nothing stood out: no live play led to a replay, a celebration or a roar.")
    best = max(incidents, key=lambda incident: incident.event.score)
    budget = math.inf if length is None else length
    if best.story.essentials().duration > budget:
        if budget < SHORTEST_FRAGMENT_SECONDS:
            return Reel((), f"No incident fits in {budget:g} s; ask for a longer reel.")
        return Reel((best.segment(Addition(best.story.squeezed(budget), 1)),))

    offers = [
        (incident.event.score * addition.worth, incident, addition)
        for incident in incidents
        if length is not None or incident.event.score >= _INCIDENT_SHARE * best.event.score
        for addition in [Addition(incident.story.essentials(), 1), *incident.story.extras()]
    ]
    cut, told = _Cut(budget), set()
    for priority, incident, addition in sorted(offers, key=lambda offer: -offer[0]):
        if length is None and priority < _EXTRA_SHARE * best.event.score:
            break
        if (addition.worth == 1 or incident in told) and cut.add(incident.segment(addition)):
            told.add(incident)
    return Reel(tuple(cut.segments))


class _Cut:
    """Segments in match order, joined where they touch."""

    def __init__(self, seconds: float) -> None:
        self.segments: list[Segment] = []
        self._seconds_left = seconds

    def add(self, new: Segment) -> bool:
        """Take `new` if there is room. A joined segment keeps its strongest incident's reason."""
        reach = new.padded(_JOIN_SECONDS)
        first = bisect_left(self.segments, (new.part, reach.start), key=lambda s: (s.part, s.end))
        last = bisect_right(self.segments, (new.part, reach.end), key=lambda s: (s.part, s.start))
        touched = self.segments[first:last]
        joined = replace(
            max([*touched, new], key=lambda segment: segment.score),
            start=min(segment.start for segment in [*touched, new]),
            end=max(segment.end for segment in [*touched, new]),
        )
        cost = joined.duration - sum(segment.duration for segment in touched)
        if new.duration <= 0 or cost > self._seconds_left:
            return False
        self.segments[first:last] = [joined]
        self._seconds_left -= cost
        return True
