"""What turns a clip's vectors, one for each frame, into a verdict."""

from typing import Protocol

from torch import Tensor

from touchline.classification.classifier import Certainty, Verdict
from touchline.classification.labels import LABELS
from touchline.classification.networks.tower import Trace


class Readout(Protocol):
    @property
    def labels(self) -> tuple[str, ...]: ...

    def verdict(self, vectors: Tensor) -> Verdict:
        """Takes any number of frames."""

    def target(self, vectors: Tensor, label: str, trace: Trace) -> Tensor:
        """A number that has the gradient of the label's raw logit."""


def softmax_verdict(logits: Tensor) -> Verdict:
    """For the paper's models, which are not calibrated: sure means more likely than not."""
    chances = dict(zip(LABELS, logits.double().softmax(0).tolist(), strict=True))
    ranked = dict(sorted(chances.items(), key=lambda item: -item[1]))
    return Verdict(ranked, Certainty.SURE if max(chances.values()) > 0.5 else Certainty.UNSURE)
