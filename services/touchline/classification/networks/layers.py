"""The layers of SigLIP, MatchVision and SoccerMaster. Attributes are named as their weights are."""

import math
from functools import cached_property
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate, linear

from touchline.classification.networks.attention import Observer, PackedAttention, SplitAttention

PATCH = 16
SIGLIP_EPSILON = 1e-6

_LINEAR = 2 * math.sqrt(2 / math.pi)
_CUBIC = 0.044715 * _LINEAR


class _TanhGelu(torch.autograd.Function):
    """Written with a sigmoid, which a CPU works out four times as fast as a tanh."""

    @staticmethod
    def forward(context: Any, x: Tensor) -> Tensor:
        inner = torch.addcmul(x.new_tensor(_LINEAR), x, x, value=_CUBIC)
        gate = (inner * x).clamp_(min=-30).sigmoid_()  # subnormal numbers would be slow
        y = x * gate
        if context.needs_input_grad[0]:
            inner.mul_(3).sub_(2 * _LINEAR).mul_(y)
            context.save_for_backward(inner.lerp_(x.new_tensor(1), gate))  # the slope
        return y

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> Tensor:
        slope: Tensor = context.saved_tensors[0]
        return gradient * slope


class Mlp(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.fc1, self.fc2 = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)

    def forward(self, tokens: Tensor) -> Tensor:
        changed: Tensor = self.fc2(_TanhGelu.apply(self.fc1(tokens)))  # type: ignore[no-untyped-call]
        return changed


class Patches(nn.Module):
    def __init__(self, width: int, side: int) -> None:
        super().__init__()
        self.side = side
        self.patch_embedding = nn.Conv2d(3, width, PATCH, stride=PATCH)
        self.position_embedding = nn.ParameterDict({"weight": torch.empty(side**2, width)})

    def forward(self, pixels: Tensor) -> Tensor:
        patches: Tensor = self.patch_embedding(pixels)
        positions = self.position_embedding["weight"].T.reshape(1, -1, self.side, self.side)
        patches = patches + interpolate(positions, patches.shape[2:], mode="bicubic")
        return patches.flatten(2).mT.contiguous()


class SpatialLayer(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.layer_norm1 = nn.LayerNorm(width, SIGLIP_EPSILON)
        self.self_attn = SplitAttention(width, heads)
        self.layer_norm2 = nn.LayerNorm(width, SIGLIP_EPSILON)
        self.mlp = Mlp(width)

    def forward(self, tokens: Tensor, observe: Observer) -> Tensor:
        tokens = tokens + self.self_attn(self.layer_norm1(tokens), observe)
        changed: Tensor = tokens + self.mlp(self.layer_norm2(tokens))
        return changed


class Block(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.encoder = SpatialLayer(width, heads)


class SpaceTimeBlock(Block):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__(width, heads)
        self.temporal_norm1 = nn.LayerNorm(width)
        self.temporal_attn = PackedAttention(width, heads)
        self.temporal_fc = nn.Linear(width, width)
        self.temporal_alpha_attn = nn.Parameter(torch.empty(()))

    def over_time(self, tokens: Tensor, observe: Observer) -> Tensor:
        """The tokens are (patches, frames, width)."""
        normed = self.temporal_norm1(tokens)
        return tokens + linear(self.temporal_attn(normed, normed, observe), *self._way_out)

    @cached_property
    def _way_out(self) -> tuple[Tensor, Tensor]:
        """Two linear layers and a gate, as one weight and bias."""
        gate, first = self.temporal_alpha_attn.tanh(), self.temporal_attn.out_proj
        return gate * self.temporal_fc.weight @ first.weight, gate * self.temporal_fc(first.bias)


class Pooling(nn.Module):
    """A learnt probe attends to a frame's patches."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.probe = nn.Parameter(torch.empty(1, 1, width))
        self.attention = PackedAttention(width, heads)
        self.layernorm = nn.LayerNorm(width, SIGLIP_EPSILON)
        self.mlp = Mlp(width)

    def forward(self, tokens: Tensor, observe: Observer) -> Tensor:
        probes = self.probe.expand(len(tokens), -1, -1)
        pooled = self.attention.out_proj(self.attention(probes, tokens, observe))[:, 0]
        vectors: Tensor = pooled + self.mlp(self.layernorm(pooled))
        return vectors


class PostNormLayer(nn.Module):
    """What `nn.TransformerEncoderLayer` computes by default."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.self_attn = PackedAttention(width, heads)
        self.linear1, self.linear2 = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.norm1, self.norm2 = nn.LayerNorm(width), nn.LayerNorm(width)

    def forward(self, tokens: Tensor, observe: Observer) -> Tensor:
        mixed = self.self_attn.out_proj(self.self_attn(tokens, tokens, observe))
        tokens = self.norm1(tokens + mixed)
        changed: Tensor = self.norm2(tokens + self.linear2(self.linear1(tokens).relu()))
        return changed
