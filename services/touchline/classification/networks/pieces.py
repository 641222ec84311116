"""Runs a layer on a few sequences at a time, and keeps little for the backward pass."""

import ctypes
import platform
from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.autograd.graph import saved_tensors_hooks
from torch.utils.checkpoint import checkpoint

from touchline.classification.networks.attention import Observed, Observer

Step = Callable[[Tensor, Observer], Tensor]
Watcher = Callable[[slice, Observed], None]
"""An observer that is also told which of the sequences it is shown."""

_CPU_TOKENS = 800  # enough for full-speed matrix products, and few enough to stay in the cache
_GPU_TOKENS = 8192
_SLAB_VALUES = 2**27


class Pieces:
    """For one pass through a network. It keeps activations in 16 bits, or recomputes them."""

    def __init__(self, *, recompute: bool) -> None:
        self._recompute = recompute
        self._slab = torch.empty(0)

    def run(self, step: Step, tokens: Tensor, watch: Watcher) -> Tensor:
        size = max(1, (_GPU_TOKENS if tokens.is_cuda else _CPU_TOKENS) // tokens.shape[1])
        results = []
        for index, piece in enumerate(torch.split(tokens, size)):
            observe = partial(watch, slice(index * size, (index + 1) * size))
            if self._recompute:
                results.append(checkpoint(step, piece, observe, use_reentrant=False))
            else:
                with saved_tensors_hooks(self._packed, Tensor.float):
                    results.append(step(piece.contiguous(), observe))
        return torch.cat(results)

    def _packed(self, tensor: Tensor) -> Tensor:
        if tensor.dim() < 3 or tensor.shape[-1] == 1:  # a weight, or a norm's statistics
            return tensor
        if tensor.is_cuda:
            return tensor.half()
        # Small arrays that live long would fragment the heap. NumPy's large ones get huge pages.
        count = tensor.numel()
        if count > len(self._slab):
            _release_free_memory()
            self._slab = torch.from_numpy(np.empty(max(count, _SLAB_VALUES), np.float16))
        place, self._slab = self._slab[:count], self._slab[count:]
        return place.view(tensor.shape).copy_(tensor)


def _release_free_memory() -> None:
    """The autograd graph's small objects strand large holes in glibc's heap: 1 GB in 12 layers."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
