"""Draws moments to learn from, with each match under new conditions every time."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from touchline.summarization.style import Example
from touchline.summarization.styles.signals.features import Features, Signals
from touchline.summarization.styles.signals.habits import guess_habits, manner_of
from touchline.summarization.styles.signals.noise import Conditions, Told, clipped, degraded
from touchline.summarization.styles.signals.pieces import Indices, Pieces, Seconds
from touchline.timeline import Kind, Span, Timeline

CONDITIONS: Mapping[Conditions, float] = {
    Conditions(): 8,
    Conditions(Told.NOTHING): 4,
    Conditions(Told.EVERYTHING, errors=True): 2,
    Conditions(Told.REPORT, errors=True): 1,
    Conditions(Told.SCOREBOARD, errors=True): 2,
    Conditions(Told.SCOREBOARD, errors=True, clock=False): 1,
    Conditions(Told.NOTHING, errors=True, clock=False): 2,
}
"""And how often each is met."""

_CLIP_SECONDS = (40, 600)
# Most of a match is plainly not a highlight. Little of that is drawn, and it weighs more.
_LIVELY_RATE, _REPLAY_RATE, _DULL_RATE = 0.6, 0.25, 0.07
_LIVELY_SECONDS = 12


class Lesson(NamedTuple):
    features: Features
    kept: Seconds
    weights: Seconds
    matches: Indices


class Match:
    """An example, divided into pieces that know how much of them was kept."""

    def __init__(self, example: Example) -> None:
        self.example = example
        self._timelines = [part.timeline for part in example.parts]
        self._pieces = [Pieces.of(timeline) for timeline in self._timelines]
        self._kept = [
            pieces.shares_in([segment for segment in example.kept if segment.part == part])
            for part, pieces in enumerate(self._pieces)
        ]
        self._rates = list(map(_rates, self._timelines, self._pieces, self._kept))

    @property
    def has_kept(self) -> bool:
        return any(shares.any() for shares in self._kept)

    def manner(self, conditions: Conditions, random: Random) -> Seconds:
        return manner_of([degraded(timeline, conditions, random) for timeline in self._timelines])

    def draw(
        self, conditions: Conditions, habits: NDArray[np.float32], random: Random
    ) -> Iterator[tuple[Features, Seconds, Seconds]]:
        timelines = [degraded(timeline, conditions, random) for timeline in self._timelines]
        signals = Signals(timelines, guess_habits(habits, timelines))
        for part, (timeline, rates) in enumerate(zip(timelines, self._rates, strict=True)):
            drawn = np.random.default_rng(random.getrandbits(32)).random(len(rates)) < rates
            drawn[:1] |= not drawn.any()  # the shortest clip still has a say
            times = self._pieces[part].middles[drawn]
            features = signals.at(part, times)
            if conditions.errors:  # one stretch is met as a clip of its own
                start = random.uniform(0, timeline.duration)
                clip = Span(start, min(start + random.uniform(*_CLIP_SECONDS), timeline.duration))
                inside = (clip.start <= times) & (times < clip.end)
                if inside.any():
                    features[inside] = Signals([clipped(timeline, clip)]).at(
                        0, times[inside] - start
                    )
            yield features, self._kept[part][drawn], 1 / rates[drawn]


def draw_lesson(
    matches: Sequence[Match],
    habits: Sequence[NDArray[np.float32]],
    conditions: Mapping[Conditions, float],
    random: Random,
) -> Lesson:
    """`habits` has, for each match, the regressions that never saw it."""
    met = random.choices(list(conditions), list(conditions.values()), k=len(matches))
    drawn = [
        (features, kept, weights, np.full(len(kept), number))
        for number, match in enumerate(matches)
        for features, kept, weights in match.draw(met[number], habits[number], random)
    ]
    return Lesson(*(np.concatenate(column) for column in zip(*drawn, strict=True)))


def _rates(timeline: Timeline, pieces: Pieces, kept: Seconds) -> Seconds:
    chances = [
        Span(event.time, event.time).padded(_LIVELY_SECONDS)
        for event in timeline.events
        if event.label.family in (Kind.GOAL, Kind.SHOT) or event.score > 0.6
    ]
    lively = (kept > 0) | (pieces.shares_in(chances) > 0)
    replayed = pieces.shares_in(timeline.replays) > 0
    return np.select([lively, replayed], [_LIVELY_RATE, _REPLAY_RATE], _DULL_RATE)
