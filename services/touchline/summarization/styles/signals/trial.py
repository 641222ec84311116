"""Compares the reels of held-out matches with their editors' own, second by second."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from touchline.summarization.brief import Brief
from touchline.summarization.highlights import choose_highlights
from touchline.summarization.style import Example, Offer, Part
from touchline.summarization.styles.signals.passages import BREAK_EVEN_WORTH
from touchline.summarization.styles.signals.pieces import Seconds, seconds_before
from touchline.summarization.styles.signals.style import least_worth
from touchline.timeline import Reel, Segment

_THRESHOLDS = np.arange(19, 33, 2) / 50
# The F1 that one match must gain for the threshold to move 0.1 from where theory puts it.
_DOUBT = 0.05


@dataclass(frozen=True)
class Trial:
    """A match, and what networks that never saw it offer."""

    example: Example
    offers: list[Offer]

    def seconds(self, threshold: float) -> Seconds:
        least = least_worth(threshold, max((offer.worth for offer in self.offers), default=0))
        style = _Chosen([offer for offer in self.offers if offer.worth >= least])
        return compared(choose_highlights(self.example.parts, Brief(), style), self.example)


@dataclass(frozen=True)
class _Chosen:
    """A style whose offers have all earned their place."""

    chosen: list[Offer]
    encoder = ""

    def offers(self, parts: Sequence[Part]) -> list[Offer]:
        return self.chosen

    def least_worth(self, best: float) -> float:
        return 0


def best_threshold(trials: Sequence[Trial]) -> tuple[float, dict[str, float]]:
    """And the scores that it gives."""
    scores = {
        threshold: scores_of(np.sum([trial.seconds(threshold) for trial in trials], axis=0))
        for threshold in _THRESHOLDS.tolist()
    }

    def merit(threshold: float) -> float:
        moved = (threshold - BREAK_EVEN_WORTH) / 0.1
        return scores[threshold]["f1"] - _DOUBT * moved**2 / len(trials)

    best = max(scores, key=merit)
    return best, scores[best]


def compared(reel: Reel, example: Example) -> Seconds:
    """The seconds in both reels, in ours, and in the editor's."""
    shown, kept = _length(reel.segments), _length(example.kept)
    return np.array([shown + kept - _length([*reel.segments, *example.kept]), shown, kept])


def scores_of(seconds: Seconds) -> dict[str, float]:
    both, shown, kept = seconds.tolist()
    return {
        "f1": round(2 * both / (shown + kept), 4),
        "precision": round(both / shown, 4) if shown else 0.0,
        "recall": round(both / kept, 4),
    }


def _length(segments: Sequence[Segment]) -> float:
    """Footage that is used twice counts once."""
    parts = ([s for s in segments if s.part == part] for part in {s.part for s in segments})
    return sum(float(seconds_before(np.array([np.inf]), own)[0]) for own in parts)
