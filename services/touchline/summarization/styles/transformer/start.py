"""A head start, which the paper's small learning rate needs when there are few matches."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import torch

from touchline.summarization.styles.transformer.intervals import Floats
from touchline.summarization.styles.transformer.lessons import Lesson
from touchline.summarization.styles.transformer.network import Network

_CHUNKS_MEASURED = 500


@dataclass(frozen=True)
class Scale:
    """Centres features and gives them unit spread. Short vectors would drown in the positions."""

    mean: Floats
    spread: float

    @classmethod
    def of(cls, chunks: Sequence[Lesson]) -> Self:
        sample = [chunk.features for chunk in chunks[:: len(chunks) // _CHUNKS_MEASURED + 1]]
        mean = np.mean([rows.mean(axis=0, dtype=np.float32) for rows in sample], axis=0)
        variance = np.mean([np.square(rows - mean).mean() for rows in sample])
        return cls(mean, float(np.sqrt(variance)) or 1.0)

    def apply(self, features: Floats) -> Floats:
        return (features - self.mean) / self.spread

    @torch.no_grad()
    def fold_into(self, network: Network) -> None:
        """Makes a network that was fitted to scaled features read them as they come."""
        weight, bias = network.projection.weight, network.projection.bias
        weight.div_(self.spread)
        bias.sub_(weight @ torch.from_numpy(self.mean).to(weight))


@torch.no_grad()
def start_at_averages(network: Network, lessons: Sequence[Lesson]) -> None:
    """Sets the heads' biases to the share of frames kept, and to their median offsets."""
    kept = np.concatenate([lesson.offsets[lesson.kept] for lesson in lessons])
    share = len(kept) / sum(len(lesson.offsets) for lesson in lessons)
    network.logit.bias.copy_(torch.tensor(share).logit(eps=1e-3))
    if network.offsets:
        network.offsets.bias.copy_(torch.from_numpy(np.median(kept, axis=0)))
