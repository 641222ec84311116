"""From the vectors of a clip's frames to a verdict."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import logsumexp, softmax

from touchline.classification.classifier import Certainty, Verdict
from touchline.media.pictures import Size

Floats = NDArray[np.float32]

SURE = 0.5
"""A verdict is sure when its label is likelier than all the others together."""


@dataclass(frozen=True)
class Linear:
    weight: Floats
    """As (inputs, outputs)."""
    bias: Floats

    def __call__(self, inputs: Floats) -> Floats:
        return inputs @ self.weight + self.bias


@dataclass(frozen=True)
class Head:
    """Reads SigLIP 2's unit vectors, as (frames, 768)."""

    labels: tuple[str, ...]
    picture: Size
    cues: Linear
    readout: Linear
    topics: Linear
    off_topic: tuple[str, ...] = ()

    def is_soccer(self, vectors: Floats) -> bool:
        return True

    def features(self, vectors: Floats) -> Floats:
        seen = logsumexp(self.cues(vectors), axis=0, b=1 / len(vectors))
        return np.concatenate([seen, vectors.mean(axis=0)], dtype=np.float32)

    def logits(self, vectors: Floats) -> Floats:
        return self.readout(self.features(vectors))

    def verdict(self, vectors: Floats) -> Verdict:
        chances = softmax(self.logits(vectors).astype(np.float64))
        ranked = {self.labels[i]: float(chances[i]) for i in np.argsort(-chances, kind="stable")}
        return Verdict(ranked, Certainty.SURE if chances.max() >= SURE else Certainty.UNSURE)

    def gradient(self, vectors: Floats, label: str) -> Floats:
        """Of the label's logit, by each frame's vector."""
        column = self.readout.weight[:, self.labels.index(label)]
        by_cue, by_mean = np.split(column, [len(self.cues.bias)])
        shares = softmax(self.cues(vectors), axis=0)
        return np.asarray((shares * by_cue) @ self.cues.weight.T + by_mean / len(vectors), np.float32)
