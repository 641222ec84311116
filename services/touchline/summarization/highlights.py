"""Ranks a match's incidents and fits the best of them to a length."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace

from touchline.summarization.cutting import Cutter
from touchline.summarization.length import check_length
from touchline.summarization.story import Addition, Story
from touchline.timeline import Event, Reel, Segment, Timeline, clock

# With no length given, these shares of the best incident's score earn a place.
_INCIDENT_SHARE, _EXTRA_SHARE = 0.6, 0.4
_SHORT_CLIP_SECONDS = 60
_REPLAY = "replay of"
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
            reason = f"{_REPLAY} the {self.event.label} at {clock(self.event.time)}"
        return Segment(addition.span.start, addition.span.end, self.part, self.event.score, reason)


def choose_highlights(timelines: Sequence[Timeline], length: float | None) -> Reel:
    """The reel of a match whose parts are `timelines`, no longer than `length` seconds."""
    check_length(length)
    segments = _choose(timelines, length)
    warnings = tuple(
        f"Part {part + 1} of {len(timelines)}: {warning}" if len(timelines) > 1 else warning
        for part, timeline in enumerate(timelines)
        for warning in timeline.warnings
    )
    return Reel(segments, "" if segments else _why_empty(timelines), warnings)


def _why_empty(timelines: Sequence[Timeline]) -> str:
    note = "Nothing stood out: no live play led to a replay, a celebration or a roar."
    if max((timeline.duration for timeline in timelines), default=0) < _SHORT_CLIP_SECONDS:
        note += " A clip of under a minute gives little ordinary play to compare with."
    return note


def _choose(timelines: Sequence[Timeline], length: float | None) -> tuple[Segment, ...]:
    incidents = [
        _Incident(part, event, Story(event, timeline, cutter))
        for part, (timeline, cutter) in enumerate((t, Cutter(t)) for t in timelines)
        for event in timeline.events
    ]
    if not incidents:
        return ()
    best = max(incidents, key=lambda incident: incident.event.score)
    budget = math.inf if length is None else length
    if best.story.essentials().duration > budget:
        return (best.segment(Addition(best.story.squeezed(budget), 1)),)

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
    return tuple(cut.segments)


class _Cut:
    """Segments in match order, joined where they touch."""

    def __init__(self, seconds: float) -> None:
        self.segments: list[Segment] = []
        self._seconds_left = seconds

    def add(self, new: Segment) -> bool:
        """Take `new` if there is room. A joined segment keeps its best live action's reason."""
        reach = new.padded(_JOIN_SECONDS)
        first = bisect_left(self.segments, (new.part, reach.start), key=lambda s: (s.part, s.end))
        last = bisect_right(self.segments, (new.part, reach.end), key=lambda s: (s.part, s.start))
        touched = self.segments[first:last]
        joined = replace(
            max([*touched, new], key=lambda s: (not s.reason.startswith(_REPLAY), s.score)),
            start=min(segment.start for segment in [*touched, new]),
            end=max(segment.end for segment in [*touched, new]),
        )
        cost = joined.duration - sum(segment.duration for segment in touched)
        if new.duration <= 0 or cost > self._seconds_left:
            return False
        self.segments[first:last] = [joined]
        self._seconds_left -= cost
        return True
