"""Makes the default classifier's head: `python -m fitting.events`.

Scenes come from their descriptions, adjusted on footage that no event is scored on. The only
number that is fitted to labelled events is the temperature.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, logsumexp

from fitting.event_footage import Part, labelled_footage
from fitting.event_scenes import SCENES, View
from fitting.event_topics import NOT_SOCCER, SOCCER
from fitting.event_vectors import described, vectors_of
from fitting.footage import FOOTAGE
from touchline.analysis.sights import PICTURE
from touchline.classification.heads.files import DEFAULT_FILE, WIDTH, encode_head
from touchline.classification.heads.head import Head, Topics
from touchline.classification.heads.linear import Floats, Linear
from touchline.classification.heads.scenes import Scenes
from touchline.classification.labels import LABELS

PROMPT_SCALE = 50
RARE_LOGITS = 1.4
NEARNESS_SCALE = 4
LEAST_MEANING = 0.02


@dataclass(frozen=True)
class Recipe:
    """The benchmark sets each of these to nothing in turn, to show what it is worth."""

    view_logits: float = 2
    """Given to the scenes that suit a frame's view, and taken from those that do not."""
    whitening: float = 1 / 0.03
    """Damps the directions in which ordinary footage varies most, such as kits and stadiums."""
    stills_scale: float = 15
    reactions: float = 1


def stills(*folders: str) -> Floats:
    paths = [p for name in folders for p in sorted(FOOTAGE.glob(f"stills_shot_type/{name}/*.jpg"))]
    return np.concatenate([vectors_of(path, 1) for path in paths])


def passages() -> Floats:
    frames = {"attacks_hd": 3, "open_play": 3, "continuous": 16}
    paths = [path for folder in frames for path in sorted(FOOTAGE.glob(f"{folder}/*.mp4"))]
    return np.concatenate([vectors_of(path, frames[path.parent.name]) for path in paths])


def detectors(recipe: Recipe) -> tuple[Linear, Linear]:
    """Of the scenes, and of a near view."""
    wide, near = stills("wide"), stills("closeup_*", "crowd")
    everything = np.concatenate([stills("*"), passages()])
    middle, wider = (wide.mean(0) + near.mean(0)) / 2, wide.mean(0) - near.mean(0)
    is_wide = (everything - middle) @ wider > 0
    views = everything[is_wide].mean(0), everything[~is_wide].mean(0)
    middle, wider = (views[0] + views[1]) / 2, views[0] - views[1]

    spreads, axes = np.linalg.eigh(
        np.cov(everything - np.where(is_wide[:, None], *views), rowvar=False)
    )
    whiten = axes / np.sqrt(1 + recipe.whitening * spreads) @ axes.T
    wideness = wider @ whiten @ whiten
    wideness *= 2 / (wideness @ wider)  # 1 for the mean wide frame, and -1 for the mean near one

    # Words say little of the view that the view does not say better, so it is taken out of them.
    words = described([scene.prompts for scene in SCENES])
    words = (words - words.mean(0)) @ whiten
    weight = PROMPT_SCALE * unit(words - np.outer(words @ wider, wideness) / 2)
    sides = np.array([{View.WIDE: 1, View.NEAR: -1}.get(scene.view, 0) for scene in SCENES])
    weight += recipe.view_logits * np.outer(sides, wideness)
    for row, scene in zip(weight, SCENES, strict=True):
        if scene.stills:
            shown = stills(scene.stills).mean(0) - near.mean(0)
            row += recipe.stills_scale * unit(shown @ whiten @ whiten)

    rare = np.array([scene.rare for scene in SCENES])
    bias = -(weight @ middle + recipe.view_logits * np.abs(sides) + RARE_LOGITS * rare)
    nearness = -NEARNESS_SCALE * wideness[:, None]
    return Linear(weight.T, bias), Linear(nearness, -middle @ nearness)


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def make_head(recipe: Recipe) -> Head:
    def table(rows: Sequence[Mapping[str, float]]) -> Floats:
        return np.array([[row.get(label, 0) for label in LABELS] for row in rows], np.float32)

    of_scenes, nearness = detectors(recipe)
    scenes = Scenes(
        of_scenes,
        table([scene.suggests for scene in SCENES]) + np.float32(LEAST_MEANING),
        table([scene.then_reaction for scene in SCENES]) * np.float32(recipe.reactions),
        nearness,
    )
    of_soccer = described([scene.prompts for scene in SCENES])[:-1]  # the last is of graphics
    soccer = np.concatenate([described([[prompt] for prompt in SOCCER]), of_soccer])
    topics = Topics(soccer.T, described([[prompt] for prompt in NOT_SOCCER]).T)
    as_suggested = np.eye(len(LABELS) + WIDTH, len(LABELS), dtype=np.float32)
    readout = Linear(as_suggested, np.zeros(len(LABELS), np.float32))
    return calibrated(Head(LABELS, PICTURE, scenes, topics, readout))


def calibrated(head: Head) -> Head:
    """On the files that the prompts were not written for, since the others would flatter it."""
    examples = [example for example in labelled_footage() if example.part is Part.REPORT]
    logits = np.array([head.logits(vectors_of(example.path)) for example in examples])
    right = np.array([[label in example.accepted for label in LABELS] for example in examples])

    def loss(sharpness: float) -> float:
        return -float(logsumexp(log_softmax(sharpness * logits, axis=1), axis=1, b=right).sum())

    sharpness = minimize_scalar(loss, bounds=(0.1, 10), method="bounded").x
    return replace(head, readout=head.readout.scaled(sharpness))


if __name__ == "__main__":
    DEFAULT_FILE.write_bytes(encode_head(make_head(Recipe())))
