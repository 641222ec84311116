"""The vision towers of SigLIP and SigLIP 2 base, with Google's published weights."""

import threading
from functools import cache
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file

from touchline.classification.networks.tower import Sizes, Tower
from touchline.embedding.pretrained import Weights
from touchline.storage.weights import MisfitError, fill

_ALIASES = {
    "vision_model_embedding": "embeddings",
    "encoder_blocks": "encoder.layers",
    "post_norm": "post_layernorm",
}
_NOT_VISION = ("text_model.", "logit_")
_LOADING = threading.Lock()


def pretrained_tower(weights: Weights, folder: Path | None) -> Tower:
    """Loaded once. It does without `transformers`, whose import takes longer than a clip does."""
    with _LOADING:
        return _loaded(weights, folder)


@cache
def _loaded(weights: Weights, folder: Path | None) -> Tower:
    with torch.device("meta"):
        tower = Tower(Sizes())
    try:
        # The file is mapped into memory, so the text tower is never read.
        tensors = {
            key.removeprefix("vision_model."): tensor
            for key, tensor in load_file(weights.located(folder) / "model.safetensors").items()
            if not key.startswith(_NOT_VISION)
        }
        fill(tower, tensors, _in_file)
    except (OSError, SafetensorError, MisfitError) as error:
        raise weights.not_in_folder() from error
    weights.check_landmark(tensors[weights.landmark])
    return tower


def _in_file(key: str) -> str:
    part, _, rest = key.replace(".encoder.", ".").partition(".")
    return f"{_ALIASES.get(part, part)}.{rest}"
