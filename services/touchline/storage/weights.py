"""Fills a network with published tensors, strictly."""

from collections.abc import Callable, Collection, Mapping

import torch
from torch import Tensor, nn


class MisfitError(ValueError):
    """Says which tensors are wrong, as a clause."""


def fill(network: nn.Module, tensors: Mapping[str, Tensor], in_file: Callable[[str], str]) -> None:
    """Takes a network on the meta device, and leaves it frozen on the best device there is."""
    wanted = {in_file(key): (key, like.shape) for key, like in network.state_dict().items()}
    missing, spare = wanted.keys() - tensors.keys(), tensors.keys() - wanted.keys()
    if missing or spare:
        faults = [_listed(missing, "missing"), _listed(spare, "not expected")]
        raise MisfitError(", and ".join(filter(None, faults)))
    state = {key: _checked(name, tensors[name], shape) for name, (key, shape) in wanted.items()}
    network.load_state_dict(state, assign=True)
    network.requires_grad_(False).to("cuda" if torch.cuda.is_available() else "cpu")


def _listed(names: Collection[str], fault: str) -> str:
    if len(names) > 1:
        return f"{len(names)} tensors such as {min(names)!r:.100} are {fault}"
    return f"{min(names)!r:.100} is {fault}" if names else ""


def _checked(name: str, tensor: Tensor, shape: torch.Size) -> Tensor:
    if tensor.shape != shape:
        raise MisfitError(f"{name!r} has the shape {tuple(tensor.shape)}, not {tuple(shape)}")
    if not tensor.is_floating_point() or not tensor.float().sum().isfinite():
        raise MisfitError(f"{name!r} does not hold finite floating-point numbers")
    return tensor.float()
