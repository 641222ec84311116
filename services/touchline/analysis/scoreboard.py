"""Whether the score graphic is on screen. Many broadcasters take it off for replays.

It is found as the edges that stay put while the shots change behind them.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import maximum_filter

from touchline.analysis.arrays import Mask
from touchline.analysis.strip import THUMBNAIL, Strip

Edges = NDArray[np.uint8]
"""Packed bits: (rising or falling, across or down) for the top and bottom of the screen."""

_BAND = THUMBNAIL.height // 4
_SHAPE = (4, 2 * _BAND, THUMBNAIL.width)
_SAMPLES = 12
_STRONG = 14  # grey levels
_BLOCK = 30  # shots judged together, with as many again to either side
_LEAST_EDGES = 30


def steady_edges(strip: Strip) -> Edges:
    chosen = strip.pictures[strip.nearest(np.linspace(strip.times[0], strip.times[-1], _SAMPLES))]
    grey = np.concatenate([chosen[:, :_BAND], chosen[:, -_BAND:]], axis=1)[..., 1].astype(np.int16)
    slopes = [np.roll(grey, 1, axis) - grey for axis in (1, 2)]
    edges = np.array([sign * slope > _STRONG for slope in slopes for sign in (1, -1)])
    edges[:, :, [0, _BAND]] = edges[..., 0] = False  # where the roll wraps round
    return np.packbits(edges.mean(axis=1) > 0.7)


def scoreboard_shown(edges: Sequence[Edges], wide: Sequence[bool]) -> list[bool | None]:
    """For each shot; None where there is no graphic that comes and goes."""
    shown: list[bool | None] = []
    for first in range(0, len(edges), _BLOCK):
        context = slice(max(first - _BLOCK, 0), first + 2 * _BLOCK)
        bits = np.unpackbits(edges[context], axis=1).astype(bool)
        graphic = _passing_graphic(bits, np.array(wide[context]))
        for shot in bits[first - context.start :][:_BLOCK]:
            share = shot[graphic].mean() if graphic.sum() >= _LEAST_EDGES else np.nan
            shown.append(True if share > 0.6 else False if share < 0.25 else None)
    return shown


def _passing_graphic(bits: Mask, wide: Mask) -> Mask:
    """Edges in many shots, near and wide alike, and apart from logos that never leave."""
    share = bits.mean(axis=0)
    common = (share > 0.4) & bits[wide].any(axis=0) & bits[~wide].any(axis=0)
    always = (share > 0.95).reshape(_SHAPE).any(axis=0)
    beside_logo = np.broadcast_to(maximum_filter(always, 5), _SHAPE).ravel()
    return np.asarray(common & ~beside_logo)
