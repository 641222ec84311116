"""Whether a feed's events fall on a video's incidents more often than chance would have it."""

import math
from collections.abc import Sequence
from itertools import pairwise

from touchline.interchange.merging import events_in, reach
from touchline.interchange.sightings import Sighting
from touchline.interchange.times import MINUTE
from touchline.timeline import Kind, Span, Timeline

# The share that a director marks, beyond chance: about what SoccerHigh's train split has for the
# games that mark only their replays, so that weak analysis is not taken for another match.
_MARKED = {
    Kind.GOAL: 0.8,
    Kind.SHOT: 0.3,
    Kind.CARD: 0.3,
    Kind.OFFSIDE: 0.3,
    Kind.FOUL: 0.2,
}
_NEIGHBOURHOOD_SECONDS = 600
_TYPED_SLACK_SECONDS, _MINUTE_SLACK_SECONDS = 10, 30


def evidence(parts: Sequence[Timeline], sightings: Sequence[Sighting]) -> float:
    """The log of the odds that the feed is of these videos, and not of another match."""
    return sum(
        _evidence(parts[sighting.part], sighting)
        for sighting in sightings
        # With no director to mark them, even goals may pass unnoticed.
        if sighting.told.kind.family in _MARKED and parts[sighting.part].replays
    )


def is_marked(timeline: Timeline, sighting: Sighting) -> bool:
    return bool(events_in(timeline.events, _window(sighting)))


def _evidence(timeline: Timeline, sighting: Sighting) -> float:
    marked = _MARKED[sighting.told.kind.family]
    around = sighting.padded(_NEIGHBOURHOOD_SECONDS)
    times = [event.time for event in events_in(timeline.events, around)]
    if not times:
        return 0
    if not is_marked(timeline, sighting):
        return math.log(1 - marked)
    width = _window(sighting).duration
    covered = width + sum(min(later - earlier, width) for earlier, later in pairwise(times))
    chance = min(covered / around.overlap(Span(0, timeline.duration)), 1)
    return math.log(marked / chance + 1 - marked)


def _window(sighting: Sighting) -> Span:
    told = sighting.told
    near = reach(told.kind, sighting.start)
    slack = _MINUTE_SLACK_SECONDS if told.doubt >= MINUTE else _TYPED_SLACK_SECONDS * told.doubt
    return Span(near.start - slack, near.end + sighting.duration)
