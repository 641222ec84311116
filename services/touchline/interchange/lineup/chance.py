"""Whether a feed's events fall on a video's incidents more often than chance would have it."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from touchline.interchange.lineup.live import is_play
from touchline.interchange.lineup.sightings import Sighting
from touchline.interchange.merging import events_in, reach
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
_MISSED_PLAY = 0.25  # as a share of chance; generous, since shots are sometimes misread
_CLOCK_ERROR_SECONDS = 4
_NEIGHBOURHOOD_SECONDS = 600
_SHIFTS = range(-60, 61, 5)
_TYPED_SLACK_SECONDS, _MINUTE_SLACK_SECONDS = 10, 30


def evidence(parts: Sequence[Timeline], sightings: Sequence[Sighting]) -> float:
    """The log of the odds that the feed is of these videos, and not of another match."""
    pauses = [_pauses(part) for part in parts]
    return sum(
        _of_incidents(parts[each.part], each) + _of_play(parts[each.part], pauses[each.part], each)
        for each in sightings
        # With no director to mark them, even goals may pass unnoticed.
        if each.told.kind.family in _MARKED and parts[each.part].replays
    )


def best_shifts(
    parts: Sequence[Timeline], sightings: Sequence[Sighting]
) -> tuple[dict[int, int], float]:
    """For each period, the seconds later that its events would fit best; and the odds then."""
    shifts, total = {}, 0.0
    telling = [each for each in sightings if each.told.kind.family in _MARKED]
    for period in sorted({each.told.time.period for each in telling}):
        own = [each for each in telling if each.told.time.period == period]
        odds = {
            by: evidence(parts, [replace(e, start=e.start + by, end=e.end + by) for e in own])
            for by in sorted(_SHIFTS, key=abs)
        }
        shifts[period] = max(odds, key=odds.__getitem__)
        total += odds[shifts[period]]
    return shifts, total


def is_marked(timeline: Timeline, sighting: Sighting) -> bool:
    return bool(events_in(timeline.events, _window(sighting)))


def _of_incidents(timeline: Timeline, sighting: Sighting) -> float:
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


def _of_play(timeline: Timeline, pauses: Sequence[Span], sighting: Sighting) -> float:
    """No one shoots or fouls while the director shows a replay or a close-up."""
    if sighting.told.doubt or sighting.told.kind.family == Kind.CARD:
        return 0
    begun = bisect_right(pauses, sighting.start, key=lambda pause: pause.start)
    if begun and pauses[begun - 1].holds(sighting.start):
        return math.log(_MISSED_PLAY)
    around = sighting.padded(_NEIGHBOURHOOD_SECONDS)
    first, last = (
        bisect_right(pauses, time, key=lambda pause: pause.start)
        for time in (around.start, around.end)
    )
    paused = sum(pause.duration for pause in pauses[first:last])
    chance = min(paused / around.overlap(Span(0, timeline.duration)), 0.5)
    return math.log((1 - _MISSED_PLAY * chance) / (1 - chance))


def _pauses(timeline: Timeline) -> list[Span]:
    """The stretches away from play, less the edges that a slightly wrong clock would reach."""
    runs = (list(run) for playing, run in groupby(timeline.shots, is_play) if not playing)
    spans = (Span(run[0].start, run[-1].end).padded(-_CLOCK_ERROR_SECONDS) for run in runs)
    return [span for span in spans if span.duration > 0]


def _window(sighting: Sighting) -> Span:
    told = sighting.told
    near = reach(told.kind, sighting.start)
    slack = _MINUTE_SLACK_SECONDS if told.doubt >= MINUTE else _TYPED_SLACK_SECONDS * told.doubt
    return Span(near.start - slack, near.end + sighting.duration)
