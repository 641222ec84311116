from typing import Protocol

import numpy as np
from numpy.typing import NDArray


class Encoder(Protocol):
    def warm_up(self) -> None:
        """Start getting ready, without waiting for it."""

    def embed(self, pictures: NDArray[np.uint8]) -> NDArray[np.float32]:
        """Unit vectors (count, width) for RGB pictures (count, height, width, 3)."""
