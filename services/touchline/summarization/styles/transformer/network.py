"""A projection, sinusoidal positions, a Transformer encoder, and two heads on shared layers."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from touchline.summarization.styles.transformer.features import Features, padded
from touchline.summarization.styles.transformer.intervals import Heads

ATTENTION_HEADS = 8

_DROPOUT = 0.1
_FRAMES_AT_ONCE = 4096


@dataclass(frozen=True)
class Sizes:
    features: int
    offsets: bool = True
    width: int = 256
    feed_forward: int = 2048
    layers: int = 2


class Network(nn.Module):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        width = sizes.width
        layer = nn.TransformerEncoderLayer(
            width, ATTENTION_HEADS, sizes.feed_forward, _DROPOUT, batch_first=True
        )
        self.projection = nn.Linear(sizes.features, width)
        self.encoder = nn.TransformerEncoder(
            layer, sizes.layers, nn.LayerNorm(width), enable_nested_tensor=False
        )
        self.norm = nn.LayerNorm(width)
        self.shared = nn.Sequential(
            nn.Linear(width, width), nn.ReLU(), nn.Dropout(_DROPOUT), nn.LayerNorm(width)
        )
        self.logit = nn.Linear(width, 1)
        self.offsets = nn.Linear(width, 2) if sizes.offsets else None

    @property
    def device(self) -> torch.device:
        return self.projection.weight.device

    def forward(self, chunks: Tensor) -> Tensor:
        """For each frame, a logit and then any offsets."""
        frames = self.projection(chunks)
        frames = self.encoder(frames + _positions(*frames.shape[1:]).to(frames))
        frames = self.shared(self.norm(frames))
        return torch.cat([head(frames) for head in (self.logit, self.offsets) if head], dim=-1)

    @torch.inference_mode()
    def heads(self, features: Features, chunk_frames: int) -> Heads:
        """Reads a whole video, in chunks that do not overlap."""
        step, outputs = max(_FRAMES_AT_ONCE // chunk_frames, 1) * chunk_frames, []
        for start in range(0, len(features), step):
            rows = features[start : start + step]
            whole = torch.from_numpy(padded(rows, len(rows) + -len(rows) % chunk_frames))
            chunks = whole.to(self.device).reshape(-1, chunk_frames, rows.shape[1])
            outputs.append(self(chunks).flatten(0, 1)[: len(rows)].cpu())
        output = torch.cat(outputs)
        return Heads(
            output[:, 0].sigmoid().numpy(), output[:, 1:].numpy() if self.offsets else None
        )


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def frequencies(width: int) -> Tensor:
    return 10_000 ** -(torch.arange(0, width, 2) / width)


def _positions(count: int, width: int) -> Tensor:
    angles = torch.outer(torch.arange(count), frequencies(width))
    return torch.stack([angles.sin(), angles.cos()], dim=-1).flatten(1)
