"""Lettering and where it stands in a picture, in pixels."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*(box.edges for box in boxes), strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def edges(self) -> tuple[float, float, float, float]:
        return self.left, self.top, self.right, self.bottom

    @property
    def centre(self) -> float:
        """Across the picture."""
        return (self.left + self.right) / 2

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def pixels(self) -> tuple[slice, slice]:
        """The index that cuts it out of a picture."""
        left, top, right, bottom = (max(round(edge), 0) for edge in self.edges)
        return slice(top, bottom), slice(left, right)

    def inside(self, width: int, height: int) -> "Box":
        return Box(
            max(self.left, 0), max(self.top, 0), min(self.right, width), min(self.bottom, height)
        )

    def padded(self, across: float, down: float = 0) -> "Box":
        return Box(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def gap_across(self, other: "Box") -> float:
        """Negative where they share columns."""
        return max(self.left, other.left) - min(self.right, other.right)

    def gap_down(self, other: "Box") -> float:
        """Negative where they share rows."""
        return max(self.top, other.top) - min(self.bottom, other.bottom)

    def meets(self, other: "Box") -> bool:
        return max(self.gap_across(other), self.gap_down(other)) < 0

    def level_with(self, other: "Box") -> bool:
        """Whether lettering in the two stands on one row, and is of much the same size."""
        small, large = sorted((self.height, other.height))
        return -self.gap_down(other) > 0.6 * small and large < 2.2 * small


@dataclass(frozen=True)
class Line:
    """Characters that were read together. A tab stands for a gap too wide to be a space."""

    text: str
    box: Box
    centres: tuple[float, ...]
    """How far across the picture each character is."""

    def box_of(self, start: int, end: int) -> Box:
        """Around `text[start:end]`."""
        middles = Box(self.centres[start], self.box.top, self.centres[end - 1], self.box.bottom)
        return middles.padded(0.4 * self.box.height)
