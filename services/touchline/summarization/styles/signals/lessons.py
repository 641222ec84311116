"""Draws moments to learn from, with each match under new conditions every time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from touchline.summarization.style import Example
from touchline.summarization.styles.signals.features import Features, Signals
from touchline.summarization.styles.signals.noise import Conditions, Told, clipped, degraded
from touchline.summarization.styles.signals.pieces import Indices, Pieces, Seconds
from touchline.timeline import Span

DULL_RATE = 0.3
"""How often a moment that was not kept is drawn, beside one that was."""

CONDITIONS = {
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
_MOMENTS_AN_HOUR = 600


@dataclass(frozen=True)
class Lesson:
    features: Features
    kept: Seconds
    matches: Indices


class Match:
    """An example, divided into pieces that know how much of them was kept."""

    def __init__(self, example: Example) -> None:
        self.example = example
        self.timelines = [part.timeline for part in example.parts]
        self.pieces = [Pieces.of(timeline) for timeline in self.timelines]
        self.kept = [
            pieces.shares_in([segment for segment in example.kept if segment.part == part])
            for part, pieces in enumerate(self.pieces)
        ]

    @property
    def has_kept(self) -> bool:
        return any(shares.any() for shares in self.kept)

    def draw(self, random: Random) -> Iterator[tuple[Features, Seconds]]:
        [conditions] = random.choices(list(CONDITIONS), list(CONDITIONS.values()))
        timelines = [degraded(timeline, conditions, random) for timeline in self.timelines]
        signals = Signals(timelines)
        for part, (timeline, pieces) in enumerate(zip(timelines, self.pieces, strict=True)):
            odds = np.where(self.kept[part] > 0, 1, DULL_RATE) * _MOMENTS_AN_HOUR / 3600 / DULL_RATE
            drawn = np.random.default_rng(random.getrandbits(32)).random(len(odds)) < odds
            times, kept = pieces.middles[drawn], self.kept[part][drawn]
            features = signals.at(part, times)
            if conditions.errors:  # and one stretch is met as a clip of its own
                start = random.uniform(0, timeline.duration)
                clip = Span(start, min(start + random.uniform(*_CLIP_SECONDS), timeline.duration))
                inside = (clip.start <= times) & (times < clip.end)
                features[inside] = Signals([clipped(timeline, clip)]).at(0, times[inside] - start)
            yield features, kept


def draw_lesson(matches: Sequence[Match], random: Random) -> Lesson:
    drawn = [
        (features, kept, np.full(len(kept), number))
        for number, match in enumerate(matches)
        for features, kept in match.draw(random)
    ]
    return Lesson(*(np.concatenate(column) for column in zip(*drawn, strict=True)))
