"""Smooth-edged shapes and sprites, on OpenCV."""

from typing import NamedTuple, Self

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Picture = NDArray[np.uint8]
Colour = tuple[int, ...]

WHITE = (245, 246, 244)
NAVY = (14, 22, 58)
GOLD = (255, 200, 40)

_FRACTION_BITS = 4
_FONT = cv2.FONT_HERSHEY_DUPLEX


def filled(width: int, height: int, colour: Colour) -> Picture:
    return np.full((height, width, len(colour)), colour, np.uint8)


def polygon(picture: Picture, corners: ArrayLike, colour: Colour) -> None:
    cv2.fillPoly(picture, [_fixed_point(corners)], colour, cv2.LINE_AA, _FRACTION_BITS)


def strokes(picture: Picture, paths: ArrayLike, colour: Colour, width: float) -> None:
    """Round-ended lines along paths shaped (paths, points, 2)."""
    layered_strokes(picture, np.expand_dims(paths, 0), [colour], [width])


def layered_strokes(
    picture: Picture, layers: ArrayLike, colours: ArrayLike, widths: ArrayLike
) -> None:
    """Many calls of `strokes` in one, which is several times quicker."""
    inks = np.asarray(colours).tolist()
    thicknesses = np.ravel(widths).round().clip(min=1).astype(int).tolist()
    for paths, ink, thickness in zip(_fixed_point(layers), inks, thicknesses, strict=True):
        cv2.polylines(picture, paths, False, ink, thickness, cv2.LINE_AA, _FRACTION_BITS)


def disc(picture: Picture, centre: ArrayLike, radius: float, colour: Colour) -> None:
    size = round(radius * 2**_FRACTION_BITS)
    middle = _fixed_point(centre).tolist()
    cv2.circle(picture, middle, size, colour, cv2.FILLED, cv2.LINE_AA, _FRACTION_BITS)


def label(
    picture: Picture, text: str, centre: tuple[float, float], height: float, colour: Colour
) -> None:
    scale, weight = height / 22, max(1, round(height / 8))
    (width, _), _ = cv2.getTextSize(text, _FONT, scale, weight)
    corner = round(centre[0] - width / 2), round(centre[1] + height / 2)
    cv2.putText(picture, text, corner, _FONT, scale, colour, weight, cv2.LINE_AA)


def shrunk(picture: Picture, factor: float) -> Picture:
    small = cv2.resize(picture, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
    return np.asarray(small, np.uint8)


class Sprite(NamedTuple):
    colours: Picture
    opacity: NDArray[np.float32]

    @classmethod
    def of(cls, drawing: Picture) -> Self:
        """From RGBA that was drawn on transparent black."""
        opacity = (drawing[..., 3] / 255).astype(np.float32)
        colours = drawing[..., :3] / np.maximum(opacity, 1e-3)[..., None]
        return cls(colours.clip(0, 255).astype(np.uint8), opacity)

    def paste(self, picture: Picture, x: float, y: float) -> None:
        """Lay it over `picture` with its middle at (x, y)."""
        height, width = self.opacity.shape
        left, top = round(x - width / 2), round(y - height / 2)
        under = picture[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
        if under.size:
            left, top = max(-left, 0), max(-top, 0)
            part = np.s_[top : top + under.shape[0], left : left + under.shape[1]]
            opacity = self.opacity[part]
            under[:] = cv2.blendLinear(self.colours[part], under, opacity, 1 - opacity)


def _fixed_point(points: ArrayLike) -> NDArray[np.int32]:
    return np.ascontiguousarray(np.multiply(points, 2**_FRACTION_BITS), np.int32)
