"""How the match's picture sits in the reel's, and looking at both as if they were framed alike."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from touchline.analysis.arrays import Floats
from touchline.media.pictures import Pictures, Size

_ZOOMS_IN = (1.0, 1.06, 1.13, 1.2, 1.28, 1.37)
_ZOOMS_OUT = (0.94, 0.88, 0.82, 0.75)
_WIDEST_STEP = 0.05  # of the picture: half of it is as much as the search forgives
_FURTHEST_SHIFT = 0.15
_OTHER_SHAPE = 4 / 3
_SAME = 0.02


class Framing(NamedTuple):
    """The match's point (x, y) is at (wide * x + right, tall * y + down) in the reel.

    Each picture runs from -0.5 to 0.5 both ways, and `wide` is negative in a mirror.
    """

    wide: float = 1.0
    tall: float = 1.0
    right: float = 0.0
    down: float = 0.0

    def is_among(self, others: Iterable["Framing"]) -> bool:
        return any(math.dist(self, other) < _SAME for other in others)


UNALTERED = Framing()


class Lens(NamedTuple):
    """Resamples the middle of the match's picture, keeping detail between two sizes."""

    size: Size
    fine: float
    coarse: float
    """Gaussian blurs, in cells of the result. The second is taken from the first."""
    across: float = 1.0
    down: float = 1.0

    def __call__(self, pictures: Pictures | Floats, framing: Framing = UNALTERED) -> Floats:
        """Grey pictures (..., height, width), which are zero wherever they are cropped away."""
        greys = pictures.astype(np.float32, copy=False)
        return self._blurred(greys, framing, self.fine) - self._blurred(greys, framing, self.coarse)

    def _blurred(self, greys: Floats, framing: Framing, blur: float) -> Floats:
        *stack, height, width = greys.shape
        across = _taps(width, self.size.width, self.across * framing.wide, framing.right, blur)
        down = _taps(height, self.size.height, self.down * framing.tall, framing.down, blur)
        narrowed = (greys.reshape(-1, width) @ across.T).reshape(*stack, height, len(across))
        return np.asarray(down @ narrowed, np.float32)


def centres(count: int) -> Floats:
    """Of `count` cells that reach from -0.5 to 0.5."""
    return ((np.arange(count) + 0.5) / count - 0.5).astype(np.float32)


def plain_framings(reel_shape: float, match_shapes: Iterable[float]) -> list[Framing]:
    """The whole picture: stretched, cropped or padded to the reel's shape."""
    framings = [UNALTERED]
    for ratio in (shape / reel_shape for shape in sorted(match_shapes)):
        for framing in (Framing(ratio, 1), Framing(1, 1 / ratio)):
            if not framing.is_among(framings):
                framings.append(framing)
    return framings


def altered_framings(plain: Iterable[Framing]) -> list[Framing]:
    """Enough zooms, crops, boxes and mirrors for any modest one to be near one of them."""
    framings = [
        Framing(wide, tall)
        for side in (_OTHER_SHAPE, 1 / _OTHER_SHAPE)
        for wide, tall in ((side, 1), (1, side))
    ]
    for wide, tall, _, _ in plain:
        for zoom in (*_ZOOMS_IN, *_ZOOMS_OUT):
            framings.append(Framing(-wide * zoom, tall * zoom))
            framings += [
                Framing(wide * zoom, tall * zoom, right, down)
                for right, down in product(_shifts(wide * zoom), _shifts(tall * zoom))
            ]
    return framings


def _shifts(scale: float) -> list[float]:
    room = min(abs(scale - 1) / 2, _FURTHEST_SHIFT)
    steps = math.ceil(room / _WIDEST_STEP - 0.4)
    return [step * min(room / max(steps, 1), _WIDEST_STEP) for step in range(-steps, steps + 1)]


@lru_cache(maxsize=1024)
def _taps(pixels: int, cells: int, scale: float, shift: float, blur: float) -> Floats:
    """The weight of each pixel in each cell, along one axis."""
    places = centres(cells)[:, None] * scale + shift
    distances = (centres(pixels) - places) * cells / (scale * blur)
    taps = np.exp(-np.minimum(distances**2 / 2, 30))  # any smaller, and products are slow
    return np.asarray(taps / taps.sum(axis=1, keepdims=True) * (np.abs(places) < 0.5), np.float32)
