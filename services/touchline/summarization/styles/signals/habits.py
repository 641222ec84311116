"""Guesses an editor's habits from the director's: how long the reel is, and if it has kick-offs.

The networks learn this badly, since a whole match is only one example of it. A ridge regression
does better, and they are given its guesses.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from touchline.summarization.style import Example
from touchline.summarization.styles.signals.pieces import Seconds, edges, seconds_before
from touchline.summarization.styles.signals.scales import around
from touchline.timeline import Camera, Kind, Shot, Span, Timeline, Transition

HABITS = 2
UNKNOWN = np.zeros(HABITS)

_CAMERAS = (Camera.WIDE, Camera.MEDIUM, Camera.CLOSE_UP, Camera.OFF_FIELD)
_ROUTINE = (Kind.THROW_IN, Kind.BALL_OUT, Kind.GOAL_KICK, Kind.CORNER)
_COUNTED = (*_ROUTINE, Kind.FREE_KICK, Kind.INDIRECT_FREE_KICK, Kind.SUBSTITUTION)
# And the seconds in which their replays come.
_REPLAYED = {
    Kind.GOAL: 80,
    Kind.SHOT_ON_TARGET: 30,
    Kind.SHOT_OFF_TARGET: 30,
    Kind.FOUL: 25,
    Kind.OFFSIDE: 30,
    Kind.YELLOW_CARD: 30,
}
_TELLING_SECONDS = (600, 5400)  # from a video that says nothing of habits to one that says all
_RIDGE, _LEAST_SPREAD, _FURTHEST = 100, 0.02, 2


def manner_of(timelines: Sequence[Timeline]) -> Seconds:
    """Two rows, of which a match fills one: the second if it has a full feed."""
    fed = any(event.label in _ROUTINE for timeline in timelines for event in timeline.events)
    manner = [1, *_replaying(timelines), *(fed * x for x in _answering(timelines))]
    return np.outer([not fed, fed], manner)


def guess_habits(weights: NDArray[np.float32], timelines: Sequence[Timeline]) -> Seconds:
    """In standard deviations from the usual. `weights` has an entry for each regression."""
    guess = np.tensordot(manner_of(timelines), weights.mean(0))
    trust = np.interp(sum(timeline.duration for timeline in timelines), _TELLING_SECONDS, (0, 1))
    return np.asarray(trust * np.clip(guess, -_FURTHEST, _FURTHEST))


def habits_of(example: Example) -> tuple[float, float]:
    """The seconds that the editor kept, and the share of the periods' kick-offs."""
    openings = [
        any(s.part == n and s.overlap(Span(p.kick_off - 2, p.kick_off + 4)) for s in example.kept)
        for n, part in enumerate(example.parts)
        for p in part.timeline.periods
    ]
    return sum(segment.duration for segment in example.kept), _mean(openings)


def fit_habits(manners: Seconds, shares: Seconds, habits: Seconds) -> NDArray[np.float32]:
    """`manners` has each match under each condition, and `shares` how often those are met."""
    habits = (habits - habits.mean(0)) / (habits.std(0) + _LEAST_SPREAD)
    weights = np.zeros((*manners.shape[2:], HABITS), np.float32)
    for row, weight in enumerate(weights):
        matches, conditions = np.nonzero(manners[:, :, row, 0])
        if len(matches):
            seen = manners[matches, conditions, row, 1:]
            counts = shares[conditions] * len(set(matches)) / shares[conditions].sum()
            mean = np.average(seen, 0, counts)
            spread = np.sqrt(np.average((seen - mean) ** 2, 0, counts)) + _LEAST_SPREAD
            scaled = (seen - mean) / spread
            normal = scaled.T * counts @ scaled + _RIDGE * np.eye(len(mean))
            slopes = np.linalg.solve(normal, scaled.T * counts @ habits[matches]) / spread[:, None]
            weight[:] = np.vstack([-mean @ slopes, slopes])
    return weights


def _replaying(timelines: Sequence[Timeline]) -> Iterator[float]:
    """How many replays there are, how long, from which cameras, and how they start and end."""
    angles = [shot for timeline in timelines for shot in timeline.shots if shot.replay]
    replays = [replay for timeline in timelines for replay in timeline.replays]
    for spans, limits in ((angles, (2, 3, 4, 6, 8, 11)), (replays, (5, 8, 12, 18, 26))):
        yield np.log(len(spans) + 5)
        yield _mean([np.log1p(span.duration) for span in spans])
        yield from (_mean([span.duration < limit for span in spans]) for limit in limits)
    yield len(angles) / (len(replays) + 1)
    yield from _cameras(angles)
    for camera in _CAMERAS:
        yield _mean([np.log1p(shot.duration) - 1.7 for shot in angles if shot.camera == camera])
    pairs = [pair for timeline in timelines for pair in pairwise(timeline.shots)]
    for sides in ((False, True), (True, True), (True, False)):
        cuts = [(a, b) for a, b in pairs if (a.replay, b.replay) == sides]
        for way in (Transition.WIPE, Transition.DISSOLVE, Transition.CUT):
            yield _mean([after.entered_by == way for _, after in cuts]) ** 0.5
        yield from _cameras([before for before, _ in cuts])
        yield from _cameras([after for _, after in cuts])


def _answering(timelines: Sequence[Timeline]) -> Iterator[float]:
    """How often each kind of event comes, and how soon and how long it is replayed."""
    for kind in (*_COUNTED, *_REPLAYED):
        yield sum(event.label == kind for t in timelines for event in t.events) ** 0.5
    for kind, reach in _REPLAYED.items():
        waits: list[float] = []
        lengths: list[float] = []
        for timeline in timelines:
            times = np.array([event.time for event in timeline.events if event.label == kind])
            waits += around(edges(timeline.replays)[0], times)[3].tolist()
            before, after = seconds_before(times + np.c_[[0, reach]], timeline.replays)
            lengths += (after - before).tolist()
        yield _mean([wait < reach for wait in waits], 0.7)
        yield _mean([wait for wait in waits if wait < reach], 12)
        yield _mean(lengths, reach / 4)


def _cameras(shots: Sequence[Shot]) -> list[float]:
    return [_mean([shot.camera == camera for shot in shots]) for camera in _CAMERAS]


def _mean(values: Sequence[float], usual: float = 0) -> float:
    """With one `usual` value among them, for a match that has few or none."""
    return (sum(values) + usual) / (len(values) + 1)
