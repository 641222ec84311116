"""An attribution along its clip's clock."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from touchline.classification.classifier import Attribution, Clip

Heat = NDArray[np.float32]
"""From 0 to 1."""


@dataclass(frozen=True)
class Moments:
    """The distinct frames that the model saw, in time order."""

    times: list[float]
    maps: Heat
    weights: Heat

    @classmethod
    def of(cls, clip: Clip, attribution: Attribution) -> Self:
        """A frame that was repeated takes the greatest of its maps and weights."""
        times, firsts = np.unique(clip.times, return_index=True)
        return cls(
            times.tolist(),
            np.maximum.reduceat(attribution.maps, firsts),
            np.maximum.reduceat(attribution.frame_weights, firsts),
        )

    def map_at(self, time: float) -> Heat:
        """It fades from each frame's map to the next's."""
        before, share = divmod(float(np.interp(time, self.times, range(len(self.times)))), 1)
        nearest = self.maps[int(before) : int(before) + 2]
        faded: Heat = (1 - share) * nearest[0] + share * nearest[-1]
        return faded
