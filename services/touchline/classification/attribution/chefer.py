"""Chefer and Chefer-T (Algorithm 1 of the SoccerLens paper), without its N x N products.

The algorithm builds R = (I + B_last) ... (I + B_first), and reads a single row vector times R.
The backward pass meets the layers from last to first, so that row can be carried along with it,
and each B is dropped as soon as it has been seen.
"""

import torch
from torch import Tensor

from touchline.classification.networks.tower import Trace


class Relevance(Trace):
    """Complete once the backward pass has ended."""

    def __init__(self, frames: int, patches: int, device: torch.device) -> None:
        self.spatial = torch.zeros(frames, 1, patches, device=device)
        """B_pool R, for each frame."""
        self.temporal = torch.zeros(patches, 1, frames, device=device)
        """R's column sums at each patch, less the 1 that the identity gives them."""

    def pooling(self, weighted: Tensor) -> None:
        self.spatial = _positive_mean(weighted)

    def within_frames(self, frames: slice, weighted: Tensor) -> None:
        self.spatial[frames] += self.spatial[frames] @ _positive_mean(weighted)

    def across_frames(self, patches: slice, weighted: Tensor) -> None:
        self.temporal[patches] += (1 + self.temporal[patches]) @ _positive_mean(weighted)

    def maps(self) -> Tensor:
        """Each frame's patches, from 0 to 1. A map with no contrast is all 0."""
        raised = self.spatial[:, 0] - self.spatial[:, 0].amin(1, keepdim=True)
        return (raised / raised.amax(1, keepdim=True)).nan_to_num()

    def temporal_weights(self) -> Tensor:
        """All 1 for a model with no attention over time."""
        weights = 1 + self.temporal.mean((0, 1))
        return weights / weights.max()


def _positive_mean(weighted: Tensor) -> Tensor:
    """B, of the paper's equation 4."""
    return weighted.relu().mean(1)
