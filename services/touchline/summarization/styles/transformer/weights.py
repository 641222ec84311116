"""A network to and from named tensors. Its sizes are read from their shapes."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import torch
from torch import Tensor

from touchline.storage.weights import MisfitError, fill
from touchline.summarization.style import Fitted
from touchline.summarization.styles.transformer.network import ATTENTION_HEADS, Network, Sizes
from touchline.summarization.styles.transformer.recipe import MODEL, Recipe

MAX_WEIGHTS = 100_000_000
"""The paper's network has 3 million."""


def as_fitted(
    network: Network, encoder: str, recipe: Recipe, scores: Mapping[str, float], **notes: Any
) -> Fitted:
    tensors = {key: value.cpu().contiguous().numpy() for key, value in network.state_dict().items()}
    return Fitted(MODEL, tensors, {"encoder": encoder, "recipe": asdict(recipe), **notes}, scores)


def load_network(tensors: Mapping[str, Tensor], aliases: Mapping[str, str] = {}) -> Network:
    """`aliases` is what the file calls each of the network's modules, where that differs."""

    def in_file(key: str) -> str:
        module, dot, rest = key.partition(".")
        return aliases.get(module, module) + dot + rest

    def matrix(key: str) -> torch.Size:
        shape = _named(tensors, in_file(key)).shape
        if len(shape) != 2 or 0 in shape:
            raise MisfitError(f"{in_file(key)} has the shape {tuple(shape)}")
        return shape

    if sum(tensor.numel() for tensor in tensors.values()) > MAX_WEIGHTS:
        raise MisfitError(f"it has over {MAX_WEIGHTS:,} weights")
    width, features = matrix("projection.weight")
    if width % ATTENTION_HEADS:
        raise MisfitError(f"its width of {width} does not divide into {ATTENTION_HEADS} heads")
    feed_forward, _ = matrix("encoder.layers.0.linear1.weight")
    layers = sum(key.endswith(".linear1.weight") for key in tensors)
    offsets = any(key.startswith(in_file("offsets.")) for key in tensors)
    with torch.device("meta"):  # nothing is allocated, and no random number is drawn
        network = Network(Sizes(features, offsets, width, feed_forward, layers))
    fill(network, tensors, in_file)
    return network.eval()


def _named(tensors: Mapping[str, Tensor], key: str) -> Tensor:
    if key not in tensors:
        raise MisfitError(f"{key} is missing")
    return tensors[key]
