"""From the vectors of a clip's frames to a verdict."""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from touchline.classification.classifier import Certainty, Verdict
from touchline.classification.heads.linear import Floats, Linear
from touchline.classification.heads.scenes import Scenes
from touchline.media.pictures import Size

SURE = 0.6
"""The probability from which a verdict is sure."""

_LEAST_SOCCER = 0.25  # of the frames; the rest may be a studio, a graphic or an advertisement


@dataclass(frozen=True)
class Topics:
    """Text vectors of what a picture may be of, as (768, descriptions)."""

    soccer: Floats
    others: Floats

    def is_soccer(self, vectors: Floats) -> bool:
        frames = (vectors @ self.soccer).max(axis=1) > (vectors @ self.others).max(axis=1)
        return bool(frames.mean() >= _LEAST_SOCCER)


@dataclass(frozen=True)
class Head:
    """Reads SigLIP 2's unit vectors of a clip's frames, in order, as (frames, 768)."""

    labels: tuple[str, ...]
    picture: Size
    """What the frames are squeezed to before they are embedded."""
    scenes: Scenes
    topics: Topics
    readout: Linear
    """From `features` to a logit for each label."""
    off_topic: tuple[str, ...] = ()
    """Labels that were taught with pictures of something other than soccer."""

    def features(self, vectors: Floats) -> Floats:
        """What the scenes suggest, and then the mean vector, which only trained heads use."""
        return np.concatenate([self.scenes.support(vectors), vectors.mean(axis=0)])

    def logits(self, vectors: Floats) -> Floats:
        return self.readout(self.features(vectors))

    def verdict(self, vectors: Floats) -> Verdict:
        chances = softmax(self.logits(vectors).astype(np.float64))
        ranked = {self.labels[i]: float(chances[i]) for i in np.argsort(-chances, kind="stable")}
        if next(iter(ranked)) not in self.off_topic and not self.topics.is_soccer(vectors):
            return Verdict(ranked, Certainty.NOT_SOCCER)
        return Verdict(ranked, Certainty.SURE if chances.max() >= SURE else Certainty.UNSURE)

    def gradient(self, vectors: Floats, label: str) -> Floats:
        """Of the label's logit, by each frame's vector."""
        column = self.readout.weight[:, self.labels.index(label)]
        by_support, by_mean = np.split(column, [-vectors.shape[1]])
        return np.asarray(self.scenes.gradient(vectors, by_support) + by_mean / len(vectors))
