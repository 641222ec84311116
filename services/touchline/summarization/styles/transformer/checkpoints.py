"""The authors' checkpoints: PyTorch Lightning's, or a bare state dict."""

import io
import threading
import zipfile
from collections.abc import Mapping

import torch
from torch import Tensor

from touchline.errors import InvalidArgumentError
from touchline.summarization.style import Fitted
from touchline.summarization.styles.transformer.network import Sizes, frequencies
from touchline.summarization.styles.transformer.recipe import AUTHORS, Recipe
from touchline.summarization.styles.transformer.weights import MisfitError, as_fitted, load_network

MAX_CHECKPOINT_BYTES = 2**30
"""Unpacked. The paper's model takes 37 MB with its optimiser's state."""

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
_ALLOW_LIST = threading.Lock()  # torch has one for the whole process


class _Unread:
    """Takes the place of a pickled class, so that none of that class's code runs."""

    def __init__(self, *arguments: object) -> None: ...


def read_checkpoint(data: bytes, name: str) -> Fitted:
    try:
        tensors = _state_dict(_unpickle(data, name))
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


def _unpickle(data: bytes, name: str) -> object:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_CHECKPOINT_BYTES:
                raise MisfitError(f"it holds over {MAX_CHECKPOINT_BYTES // 2**30} GiB")
        needed = torch.serialization.get_unsafe_globals_in_checkpoint(io.BytesIO(data))
        if refused := set(needed) - set(_CONFIGURATION):
            raise MisfitError(f"it pickles {min(refused)!r:.80}, and only weights are read")
        with _ALLOW_LIST, torch.serialization.safe_globals([(_Unread, n) for n in needed]):
            return torch.load(io.BytesIO(data), map_location="cpu", weights_only=True)
    except MisfitError:
        raise
    except Exception as error:  # a damaged pickle can raise nearly anything
        raise InvalidArgumentError(
            f"{name} is damaged, or is not a PyTorch checkpoint; copy or download it again."
        ) from error


def _state_dict(checkpoint: object) -> dict[str, Tensor]:
    state = checkpoint.get("state_dict", checkpoint) if isinstance(checkpoint, Mapping) else None
    if not isinstance(state, Mapping) or not all(map(_is_dense, state.values())):
        raise MisfitError("it holds no state dict")
    return {str(key): tensor.detach() for key, tensor in state.items()}


def _is_dense(value: object) -> bool:
    return isinstance(value, Tensor) and value.layout == torch.strided and value.is_cpu


def _with_projection(tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    """The authors leave it out when the features are already as wide as their model."""
    if any(key.startswith("dim_reduction.") for key in tensors):
        return tensors
    weight, bias = torch.eye(Sizes.width), torch.zeros(Sizes.width)
    return {**tensors, "dim_reduction.weight": weight, "dim_reduction.bias": bias}
