"""What a picture shows, read from its SigLIP vector by small linear heads."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import expit, softmax

from touchline.analysis.arrays import Floats, load_weights
from touchline.classification.classifier import Certainty
from touchline.classification.heads.files import default_head
from touchline.media.pictures import Size
from touchline.timeline import Camera

PICTURE = Size(192, 112)
"""What the encoder is shown: television's shape, at under half the cost of 224 x 224."""

_CAMERAS = list(Camera)
_LONG_SHOTS_ARE_WIDE = (6, 12), (0, 2.5)  # seconds, and logits: few other shots last 9 s
_CELEBRATION_MARGIN = 1.0  # how far, in logits, "celebrating" must lead for even odds
_FOULS = "foul with no card", "foul lead to penalty", "injury"


@dataclass(frozen=True)
class Sight:
    camera: Camera
    celebration: float
    """The chance that players or fans are celebrating."""
    foul: float
    """The event classifier's chance of a foul, or of a player who is down after one."""
    goalmouth: float
    """The chance that it is a near view of the goal."""


def read_sight(vectors: Sequence[Floats], seconds: float) -> Sight:
    """What the pictures of a shot that lasts `seconds` show, taken together."""
    weights, stacked = _weights("sights"), np.array(vectors, np.float32)
    logits = stacked @ weights["camera_weight"] + weights["camera_bias"]
    logits[:, _CAMERAS.index(Camera.WIDE)] += np.interp(seconds, *_LONG_SHOTS_ARE_WIDE)
    chances = softmax(logits, axis=1)
    lead = (stacked @ weights["celebration"]).max() - _CELEBRATION_MARGIN
    head = _weights("subjects")
    goalmouth = softmax(stacked @ head["weight"] + head["bias"], axis=1)[:, -1].max()
    camera = _CAMERAS[chances.sum(axis=0).argmax()]
    return Sight(camera, float(expit(3 * lead)), _foul(stacked), float(goalmouth))


def _foul(vectors: Floats) -> float:
    verdict = default_head().verdict(vectors)
    if verdict.certainty is Certainty.NOT_SOCCER:
        return 0
    return sum(verdict.probabilities[label] for label in _FOULS)


@cache
def _weights(name: str) -> dict[str, Floats]:
    return load_weights(name)
