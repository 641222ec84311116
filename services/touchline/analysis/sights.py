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
_ATTEMPTS = "goal", "saved by goal-keeper", "shot off target"


@dataclass(frozen=True)
class Sight:
    camera: Camera
    celebration: float
    """The chance that players or fans are celebrating."""
    foul: float
    """The chance that it shows a foul, or a player who is down after one."""
    attempt: float
    """The chance that it shows a shot at goal, whatever came of it."""


def read_sight(vectors: Sequence[Floats], seconds: float) -> Sight:
    """What the pictures of a shot that lasts `seconds` show, taken together."""
    weights, stacked = _weights(), np.array(vectors, np.float32)
    logits = stacked @ weights["camera_weight"] + weights["camera_bias"]
    logits[:, _CAMERAS.index(Camera.WIDE)] += np.interp(seconds, *_LONG_SHOTS_ARE_WIDE)
    chances = softmax(logits, axis=1)
    lead = (stacked @ weights["celebration"]).max() - _CELEBRATION_MARGIN
    camera = _CAMERAS[chances.sum(axis=0).argmax()]
    return Sight(camera, float(expit(3 * lead)), *_events(stacked))


def _events(vectors: Floats) -> tuple[float, float]:
    verdict = default_head().verdict(vectors)
    if verdict.certainty is Certainty.NOT_SOCCER:
        return 0, 0
    chances = verdict.probabilities
    return sum(chances[label] for label in _FOULS), sum(chances[label] for label in _ATTEMPTS)


@cache
def _weights() -> dict[str, Floats]:
    return load_weights("sights")
