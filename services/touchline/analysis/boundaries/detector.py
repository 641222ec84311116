"""A small temporal network that reads picture changes as cuts and dissolves."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import softmax

from touchline.analysis.arrays import Floats, load_weights, runs
from touchline.analysis.boundaries.changes import measure_changes
from touchline.analysis.cadence import without_held_frames
from touchline.analysis.strip import Strip
from touchline.timeline import Span, Transition

STEADY, CUT, DISSOLVE = range(3)
DILATIONS = (1, 1, 2, 3, 5)
"""Of the network's residual layers, each three thumbnails wide."""

_SUSPECT = 0.04  # worth decoding every frame for
_CERTAIN_CUT, _CERTAIN_DISSOLVE = 0.5, 0.75  # a dissolve has several frames to show itself in
_BLENDING = 0.25  # where a certain dissolve starts and ends


@dataclass(frozen=True)
class Boundary(Span):
    """Where one shot gives way to the next. A cut has no length."""

    kind: Transition


def suspect_boundaries(strip: Strip) -> list[Span]:
    """Wherever a boundary might hide between skimmed thumbnails."""
    changing = 1 - _chances(strip)[:, STEADY]
    return [
        Span(float(strip.times[max(run.start - 1, 0)]), float(strip.times[run.stop - 1]))
        for run in runs(changing > _SUSPECT)
    ]


def find_boundaries(strip: Strip) -> list[Boundary]:
    strip = without_held_frames(strip)
    chances = _chances(strip)
    changing = 1 - chances[:, STEADY]
    boundaries = []
    for run in runs(changing > _BLENDING):
        cut, dissolve = chances[run, CUT], chances[run, DISSOLVE]
        is_cut = cut.max() >= dissolve.max()
        if changing[run].max() < (_CERTAIN_CUT if is_cut else _CERTAIN_DISSOLVE):
            continue
        if is_cut:
            time = float(strip.times[run][cut.argmax()])
            boundaries.append(Boundary(time, time, Transition.CUT))
        else:
            start, end = strip.times[[run.start - 1, min(run.stop, len(strip) - 1)]]
            boundaries.append(Boundary(float(start), float(end), Transition.DISSOLVE))
    return boundaries


def _chances(strip: Strip) -> Floats:
    """For each thumbnail, the chance that it is steady, follows a cut, or is in a dissolve."""
    weights = _weights()
    state = measure_changes(strip) @ weights["entry.weight"] + weights["entry.bias"]
    for layer, dilation in enumerate(DILATIONS):
        padded = np.pad(np.maximum(state, 0), ((dilation, dilation), (0, 0)))
        taps = np.hstack([padded[tap * dilation :][: len(state)] for tap in range(3)])
        state = state + taps @ weights[f"{layer}.weight"] + weights[f"{layer}.bias"]
    logits = np.maximum(state, 0) @ weights["exit.weight"] + weights["exit.bias"]
    chances = np.asarray(softmax(logits, axis=1), np.float32)
    chances[0] = np.eye(3)[STEADY]  # nothing comes before the first picture
    return chances


@cache
def _weights() -> dict[str, Floats]:
    return load_weights("boundaries")
