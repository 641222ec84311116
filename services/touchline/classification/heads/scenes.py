"""Which scenes a clip's frames show, and what they suggest together."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit, softmax

from touchline.classification.heads.linear import Doubles, Floats, Linear


class _Seen(NamedTuple):
    frames: Doubles
    """The chance of each scene in each frame."""
    presence: Doubles
    """Its root mean square over the frames, so that a few clear ones outweigh many vague ones."""
    near: Doubles
    closing_in: float
    """1 if the first half is all wide and the second all near, and 0 if the clip widens."""
    meanings: Doubles


@dataclass(frozen=True)
class Scenes:
    detector: Linear
    """From a frame's vector to a logit for each scene."""
    meanings: Floats
    """How strongly each scene speaks for each of the default's labels. All are above 0."""
    sequels: Floats
    """What it adds when the director then cuts to a reaction."""
    nearness: Linear
    """From a frame's vector to one logit: that it is a near view, not a wide one."""

    def support(self, vectors: Floats) -> Floats:
        """A logit for each of the default's labels."""
        seen = self._seen(vectors)
        return np.log(seen.presence @ seen.meanings, dtype=np.float32)

    def gradient(self, vectors: Floats, by_support: Floats) -> Floats:
        """Of `by_support @ support(vectors)`, by each frame's vector."""
        frames, presence, near, closing_in, meanings = self._seen(vectors)
        by_sum = by_support / (presence @ meanings)
        by_frames = frames * (meanings @ by_sum) / (len(frames) * presence)
        by_logits = frames * (by_frames - (frames * by_frames).sum(axis=1, keepdims=True))
        slopes = by_logits @ self.detector.weight.T
        if closing_in:
            by_near = (presence @ self.sequels @ by_sum) * _lateness(len(frames))
            slopes += np.outer(by_near * near * (1 - near), self.nearness.weight)
        return np.asarray(slopes, np.float32)

    def _seen(self, vectors: Floats) -> _Seen:
        frames = softmax(self.detector(vectors).astype(np.float64), axis=1)
        near = expit(self.nearness(vectors)[:, 0].astype(np.float64))
        closing_in = max(0.0, float(_lateness(len(frames)) @ near))
        presence = np.sqrt(np.square(frames).mean(axis=0))
        meanings = np.asarray(self.meanings + closing_in * self.sequels, np.float64)
        return _Seen(frames, presence, near, closing_in, meanings)


def _lateness(frames: int) -> Doubles:
    """Weights that rise evenly. Those of the first half sum to -1, and the rest to 1."""
    places = np.arange(frames) - (frames - 1) / 2
    return places / (places.clip(min=0).sum() or 1)
