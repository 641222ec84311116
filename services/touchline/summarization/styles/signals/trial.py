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
from touchline.timeline import Segment

_THRESHOLDS = np.arange(17, 35, 2) / 50
# The F1 that one match must gain for the threshold to move 0.1 from where theory puts it.
_DOUBT = 0.05


@dataclass(frozen=True)
class Trial:
    """A match, and what networks that never saw it offer."""

    example: Example
    offers: list[Offer]

    def seconds(self, threshold: float) -> Seconds:
        """In both reels, in ours, and in the editor's."""
        least = least_worth(threshold, max((offer.worth for offer in self.offers), default=0))
        style = _Chosen([offer for offer in self.offers if offer.worth >= least])
        ours = choose_highlights(self.example.parts, Brief(), style).segments
        theirs = self.example.kept
        shown, kept, either = _length(ours), _length(theirs), _length([*ours, *theirs])
        return np.array([shown + kept - either, shown, kept])


@dataclass(frozen=True)
class _Chosen:
    """A style whose offers have all earned their place."""

    chosen: list[Offer]
    encoder = ""

    def offers(self, parts: Sequence[Part]) -> list[Offer]:
        return self.chosen

    def least_worth(self, best: float) -> float:
        return 0


def best_threshold(trials: Sequence[Trial]) -> float:
    def merit(threshold: float) -> float:
        moved = (threshold - BREAK_EVEN_WORTH) / 0.1
        return scores_at(threshold, trials)["f1"] - _DOUBT * moved**2 / len(trials)

    return max(_THRESHOLDS.tolist(), key=merit)


def scores_at(threshold: float, trials: Sequence[Trial]) -> dict[str, float]:
    both, shown, kept = np.sum([trial.seconds(threshold) for trial in trials], axis=0).tolist()
    return {
        "f1": round(2 * both / (shown + kept), 4),
        "precision": round(both / shown, 4) if shown else 0.0,
        "recall": round(both / kept, 4),
    }


def _length(segments: Sequence[Segment]) -> float:
    """Footage that is used twice counts once."""
    parts = ([s for s in segments if s.part == part] for part in {s.part for s in segments})
    return sum(float(seconds_before(np.array([np.inf]), own)[0]) for own in parts)
