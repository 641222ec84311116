"""Algorithm 1 of the SoccerLens paper, without its N x N products.

The algorithm builds R = (I + B_last) ... (I + B_first), and reads a single row vector times R.
The backward pass meets the layers from last to first, so that row can be carried along with it,
and each B is dropped as soon as it has been seen. The identity's share is kept apart.
"""

import torch
from torch import Tensor

from touchline.classification.networks.attention import Observed
from touchline.classification.networks.tower import Trace


class Relevance(Trace):
    """Complete once the backward pass has ended."""

    def __init__(self, frames: int, patches: int, device: torch.device) -> None:
        self.pooled = torch.zeros(frames, 1, patches, device=device)
        """B_pool, for each frame."""
        self.relayed = torch.zeros_like(self.pooled)
        """B_pool (R - I), for each frame."""
        self.attended = torch.zeros_like(self.pooled)
        """The attention that each patch draws within its frame, whatever the label."""
        self.temporal = torch.zeros(patches, 1, frames, device=device)
        """The column sums of R - I over time, for each patch."""

    def pooling(self, seen: Observed) -> None:
        self.pooled = _equation_4(seen)

    def within_frames(self, frames: slice, seen: Observed) -> None:
        self.relayed[frames] += (self.pooled[frames] + self.relayed[frames]) @ _equation_4(seen)
        self.attended[frames] += seen.attention.flatten(1, 2).mean(1, keepdim=True)

    def across_frames(self, patches: slice, seen: Observed) -> None:
        self.temporal[patches] += (1 + self.temporal[patches]) @ _equation_4(seen)


def _equation_4(seen: Observed) -> Tensor:
    """B: the attention that raises the logit, averaged over the heads."""
    return seen.times_gradient.relu().mean(1)
