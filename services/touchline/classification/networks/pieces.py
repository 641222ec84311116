"""Runs a layer on a few sequences at a time, and keeps little for the backward pass."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.autograd.graph import saved_tensors_hooks
from torch.utils.checkpoint import checkpoint

from touchline.classification.networks.attention import Observer

Step = Callable[[Tensor, Observer], Tensor]
Watcher = Callable[[slice, Tensor], None]
"""An observer that is also told which of the sequences it is shown."""

_CPU_TOKENS = 1200  # enough for full-speed matrix products, and few enough to stay in the cache
_GPU_TOKENS = 8192


def in_pieces(step: Step, tokens: Tensor, watch: Watcher, *, recompute: bool) -> Tensor:
    """With `recompute`, only the step's input is kept, and the backward pass runs it again."""
    size = max(1, (_GPU_TOKENS if tokens.is_cuda else _CPU_TOKENS) // tokens.shape[1])
    results = []
    for index, piece in enumerate(torch.split(tokens, size)):
        observe = partial(watch, slice(index * size, (index + 1) * size))
        if recompute:
            results.append(checkpoint(step, piece, observe, use_reentrant=False))
        else:
            with saved_tensors_hooks(_packed, _unpacked):
                results.append(step(piece, observe))
    return torch.cat(results)


def _packed(tensor: Tensor) -> Tensor:
    """Halves activations, but not weights (two axes at most) or a norm's statistics."""
    return tensor.half() if tensor.dim() > 2 and tensor.shape[-1] > 1 else tensor


def _unpacked(tensor: Tensor) -> Tensor:
    return (
        tensor.to(torch.float32, memory_format=torch.contiguous_format)
        if tensor.dim() > 2
        else tensor
    )
