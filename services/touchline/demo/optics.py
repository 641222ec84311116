"""A pinhole camera."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from touchline.demo.script import HEIGHT, WIDTH

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class View:
    position: Floats
    rays: Floats
    """The 3x3 matrix from a direction in the world to homogeneous pixels."""
    focal_length: float
    """In pixels."""

    @classmethod
    def aimed(cls, position: ArrayLike, target: ArrayLike, focal_length: float) -> Self:
        position = np.asarray(position, float)
        ahead = np.subtract(target, position)
        x, y, z = ahead / np.linalg.norm(ahead)
        level = np.hypot(x, y)
        turn = [(y / level, -x / level, 0), (z * x / level, z * y / level, -level), (x, y, z)]
        lens = [(focal_length, 0, WIDTH / 2), (0, focal_length, HEIGHT / 2), (0, 0, 1)]
        return cls(position, np.array(lens) @ np.array(turn), focal_length)

    def project(self, points: ArrayLike) -> tuple[Floats, Floats]:
        """The pixels of points shaped (..., 3), and their depths: negative behind the camera."""
        seen = np.subtract(points, self.position) @ self.rays.T
        return seen[..., :2] / seen[..., 2:], seen[..., 2]

    def pixels_to(self, other: "View") -> Floats:
        """The homography from this view to another from the same position."""
        return other.rays @ np.linalg.inv(self.rays)
