"""A few small networks whose average is the chance that an editor keeps a moment."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from touchline.summarization.styles.signals.features import Features

Tensors = Mapping[str, NDArray[Any]]
"""For each layer, `N.weight` (members, inputs, outputs) and `N.bias` (members, 1, outputs)."""

LAYERS = 3


def chances(tensors: Tensors, features: Features) -> NDArray[np.float64]:
    state = features
    for layer in range(LAYERS):
        state = np.maximum(state, 0) if layer else state
        state = state @ tensors[f"{layer}.weight"] + tensors[f"{layer}.bias"]
    return np.asarray((1 + np.tanh(state[..., 0] / 2)).mean(0) / 2, np.float64)


def is_network(tensors: Tensors, inputs: int) -> bool:
    members = set()
    for layer in range(LAYERS):
        weight, bias = tensors.get(f"{layer}.weight"), tensors.get(f"{layer}.bias")
        if weight is None or bias is None or weight.ndim != 3 or not weight.size:
            return False
        if weight.shape[1] != inputs or bias.shape != (len(weight), 1, weight.shape[2]):
            return False
        members.add(len(weight))
        inputs = weight.shape[2]
    finite = all(t.dtype == np.float32 and np.isfinite(t).all() for t in tensors.values())
    return finite and inputs == len(members) == 1
