"""Serves a fitted style. It needs NumPy, and not Torch."""

from collections.abc import Sequence

import numpy as np

from touchline.errors import InvalidArgumentError
from touchline.summarization.style import Fitted, Offer, Part
from touchline.summarization.styles.signals.features import VERSION, Signals, feature_count
from touchline.summarization.styles.signals.habits import HABITS, guess_habits, manner_of
from touchline.summarization.styles.signals.network import chances, is_network
from touchline.summarization.styles.signals.passages import break_even, offers_from
from touchline.summarization.styles.signals.pieces import Pieces, Seconds

MODEL = "signals"

_LEAST_SHARE = 0.75  # of the best offer: a quiet match, or a clip, still has its best moments
_PIECES_AT_ONCE = 8192


def least_worth(threshold: float, best: float) -> float:
    return min(threshold, _LEAST_SHARE * best)


class SignalStyle:
    encoder = ""

    def __init__(self, fitted: Fitted) -> None:
        settings = fitted.settings if isinstance(fitted.settings, dict) else {}
        threshold = settings.get("threshold")
        if not (
            settings.get("features") == VERSION
            and isinstance(threshold, float)
            and 0 < threshold < 1
            and is_network(fitted.tensors, feature_count())
            and np.shape(fitted.tensors.get("habits", ()))[1:] == (*manner_of([]).shape, HABITS)
            and len(fitted.tensors["habits"])
        ):
            raise InvalidArgumentError(
                "The style is damaged, or another version of Touchline trained it; train it again."
            )
        self._tensors, self._threshold = fitted.tensors, threshold

    def offers(self, parts: Sequence[Part]) -> list[Offer]:
        timelines = [part.timeline for part in parts]
        signals = Signals(timelines, guess_habits(self._tensors["habits"], timelines))
        divided = [Pieces.of(timeline) for timeline in timelines]
        kept = [self._chances(signals, part, pieces) for part, pieces in enumerate(divided)]
        bar = break_even(np.hstack([[], *kept]), np.hstack([[], *(p.durations for p in divided)]))
        return [
            offer
            for part, pieces in enumerate(divided)
            for offer in offers_from(kept[part] / bar, pieces, timelines[part], part)
        ]

    def least_worth(self, best: float) -> float:
        return least_worth(self._threshold, best)

    def _chances(self, signals: Signals, part: int, pieces: Pieces) -> Seconds:
        batches = np.array_split(pieces.middles, len(pieces.shots) // _PIECES_AT_ONCE + 1)
        return np.hstack([chances(self._tensors, signals.at(part, times)) for times in batches])
