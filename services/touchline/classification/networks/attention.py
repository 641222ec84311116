"""Attention that shows itself to an observer as the backward pass meets it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import linear, scaled_dot_product_attention


class Observed(NamedTuple):
    """Both are (sequences, heads, queries, keys), and are good only until the observer returns."""

    attention: Tensor
    times_gradient: Tensor


Observer = Callable[[Observed], None]


def attend(queries: Tensor, keys: Tensor, values: Tensor, heads: int, observe: Observer) -> Tensor:
    """All three, and the result, are (sequences, tokens, width)."""
    split = (
        torch.unflatten(part, 2, (heads, -1)).transpose(1, 2) for part in (queries, keys, values)
    )
    mixed: Tensor = _ObservedAttention.apply(*split, observe)  # type: ignore[no-untyped-call]
    return mixed.transpose(1, 2).flatten(2)


class _ObservedAttention(torch.autograd.Function):
    """Keeps no attention matrix, since working it out again is cheap."""

    @staticmethod
    def forward(
        context: Any, queries: Tensor, keys: Tensor, values: Tensor, observe: Observer
    ) -> Tensor:
        context.save_for_backward(queries, keys, values)
        context.observe = observe
        return scaled_dot_product_attention(queries, keys, values)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor, None]:
        queries, keys, values = context.saved_tensors
        scale = queries.shape[-1] ** -0.5
        attention = (queries * scale @ keys.mT).softmax(-1)
        weighted = (gradient @ values.mT).mul_(attention)
        context.observe(Observed(attention, weighted))
        by_score = weighted.addcmul_(attention, weighted.sum(-1, keepdim=True), value=-1)
        return by_score @ keys * scale, by_score.mT @ queries * scale, attention.mT @ gradient, None


class SplitAttention(nn.Module):
    """Self-attention, with its weights laid out as in `transformers`."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.q_proj, self.k_proj, self.v_proj, self.out_proj = (
            nn.Linear(width, width) for _ in range(4)
        )

    def forward(self, tokens: Tensor, observe: Observer) -> Tensor:
        projected = self.q_proj(tokens), self.k_proj(tokens), self.v_proj(tokens)
        mixed: Tensor = self.out_proj(attend(*projected, self.heads, observe))
        return mixed


class PackedAttention(nn.Module):
    """With its weights laid out as in `nn.MultiheadAttention`. The caller applies `out_proj`."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.in_proj_weight = nn.Parameter(torch.empty(3 * width, width))
        self.in_proj_bias = nn.Parameter(torch.empty(3 * width))
        self.out_proj = nn.Linear(width, width)

    def forward(self, askers: Tensor, tokens: Tensor, observe: Observer) -> Tensor:
        weights, biases = self.in_proj_weight.chunk(3), self.in_proj_bias.chunk(3)
        queries, keys, values = map(linear, (askers, tokens, tokens), weights, biases)
        return attend(queries, keys, values, self.heads, observe)
