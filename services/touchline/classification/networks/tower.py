"""SigLIP's vision transformer, with attention over time in none, some or all of its layers."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from touchline.classification.catalog import PAPER_FRAMES
from touchline.classification.networks.attention import Observed, Observer
from touchline.classification.networks.layers import (
    PATCH,
    SIGLIP_EPSILON,
    Block,
    Patches,
    Pooling,
    SpaceTimeBlock,
)
from touchline.classification.networks.pieces import Pieces

MAX_KEPT_BYTES = 2 * 2**30
"""Of activations. Past this they are worked out twice, which takes half as long again."""


class Trace:
    """Is shown each layer's attention in the backward pass, and so from last to first."""

    def pooling(self, seen: Observed) -> None: ...

    def within_frames(self, frames: slice, seen: Observed) -> None: ...

    def across_frames(self, patches: slice, seen: Observed) -> None: ...


@dataclass(frozen=True)
class Sizes:
    width: int = 768
    heads: int = 12
    layers: int = 12
    timed_layers: int = 0
    """How many of the last layers also attend over time."""
    pixels: int = 224
    frames: int = PAPER_FRAMES


class Tower(nn.Module):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.sizes = sizes
        width, heads = sizes.width, sizes.heads
        self._untimed = [Block(width, heads) for _ in range(sizes.layers - sizes.timed_layers)]
        self._timed = [SpaceTimeBlock(width, heads) for _ in range(sizes.timed_layers)]
        self.vision_model_embedding = Patches(width, sizes.pixels // PATCH)
        self.encoder_blocks = nn.ModuleList(self._untimed + self._timed)
        self.post_norm = nn.LayerNorm(width, SIGLIP_EPSILON)
        self.head = Pooling(width, heads)
        if self._timed:
            self.temporal_embedding = nn.Parameter(torch.empty(1, sizes.frames, width))

    def forward(self, pixels: Tensor, trace: Trace) -> Tensor:
        """A vector for each of one clip's frames, from (frames, 3, height, width) in -1 to 1."""
        tokens = self.vision_model_embedding(pixels).requires_grad_(torch.is_grad_enabled())
        run = Pieces(recompute=self._kept_bytes(tokens) > MAX_KEPT_BYTES).run
        tokens = run(self._frame_by_frame, tokens, trace.within_frames)
        if self._timed:
            tokens = tokens + self.temporal_embedding.transpose(0, 1)
        for block in self._timed:
            by_patch = run(block.over_time, tokens.transpose(0, 1), trace.across_frames)
            tokens = run(block.encoder, by_patch.transpose(0, 1), trace.within_frames)
        # Whole, and in full precision: the maps are far more sensitive to this attention.
        vectors: Tensor = self.head(self.post_norm(tokens), trace.pooling)
        return vectors

    def _frame_by_frame(self, tokens: Tensor, observe: Observer) -> Tensor:
        for block in self._untimed:
            tokens = block.encoder(tokens, observe)
        return tokens

    def _kept_bytes(self, tokens: Tensor) -> int:
        """In 16 bits: each norm's input, the queries, keys and values, and the MLP's slopes."""
        widths = 9 * self.sizes.layers + 4 * self.sizes.timed_layers
        return 2 * widths * tokens.numel() if tokens.requires_grad else 0
