"""The authors' checkpoints: PyTorch Lightning's, or a bare state dict."""

import io

import torch
from torch import Tensor

from touchline.errors import InvalidArgumentError
from touchline.storage.checkpoints import read_tensors
from touchline.storage.weights import MisfitError
from touchline.summarization.style import Fitted
from touchline.summarization.styles.transformer.network import Sizes, frequencies
from touchline.summarization.styles.transformer.recipe import AUTHORS, Recipe
from touchline.summarization.styles.transformer.weights import as_fitted, load_network

_THEIR_NAMES = {
    "projection": "dim_reduction",
    "encoder": "encoder.encoder",
    "norm": "head.layer_norm",
    "shared": "head.fc",
    "logit": "head.cls",
    "offsets": "head.loc",
}
_FREQUENCIES = "encoder.pos_encoder.inv_freq"

# Hydra hands the optimiser its betas as an OmegaConf list, so Lightning pickles all of these.
_CONFIGURATION = (
    "builtins.dict",
    "builtins.int",
    "builtins.list",
    "collections.defaultdict",
    "omegaconf.base.ContainerMetadata",
    "omegaconf.base.Metadata",
    "omegaconf.dictconfig.DictConfig",
    "omegaconf.listconfig.ListConfig",
    "omegaconf.nodes.AnyNode",
    "typing.Any",
)


def read_checkpoint(data: bytes, name: str) -> Fitted:
    tensors = read_tensors(io.BytesIO(data), name, _CONFIGURATION)
    try:
        stored = tensors.pop(_FREQUENCIES, None)
        if stored is None:
            raise MisfitError(f"{_FREQUENCIES} is missing")
        network = load_network(_with_projection(tensors), _THEIR_NAMES)
        ours = frequencies(network.projection.out_features)
        if stored.shape != ours.shape or not torch.allclose(stored.float(), ours, rtol=0.01):
            raise MisfitError(f"{_FREQUENCIES} is of another positional encoding")
    except MisfitError as error:
        raise InvalidArgumentError(
            f"{name} does not fit SoccerHigh's model ({error}); give a checkpoint of its "
            "SummaryClassifier with a DSNetAFHead."
        ) from error
    # A checkpoint does not record its chunk length; all of the authors' configs use the paper's.
    return as_fitted(network, AUTHORS, Recipe(offsets=network.offsets is not None), {})


def _with_projection(tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    """The authors leave it out when the features are already as wide as their model."""
    if any(key.startswith("dim_reduction.") for key in tensors):
        return tensors
    weight, bias = torch.eye(Sizes.width), torch.zeros(Sizes.width)
    return {**tensors, "dim_reduction.weight": weight, "dim_reduction.bias": bias}
