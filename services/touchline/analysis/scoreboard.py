"""Whether the score graphic is on screen. Many broadcasters take it off for replays.

It is found as the edges that stay put while the shots change behind them.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import maximum_filter

from touchline.analysis.arrays import Mask
from touchline.analysis.strip import THUMBNAIL, Strip
from touchline.timeline import Camera

Edges = NDArray[np.uint8]
"""Packed bits: (rising or falling, across or down) for the top and bottom of the screen."""

_BAND = THUMBNAIL.height // 4
_SHAPE = (4, 2 * _BAND, THUMBNAIL.width)
_SAMPLES = 12
_STRONG = 14  # grey levels
_BLOCK = 30  # shots judged together, with as many again to either side
_LEAST_EDGES = 12  # both across and down, as lettering has
_HIDDEN, _SHOWN = 0.25, 0.6  # of the graphic's edges


def steady_edges(strip: Strip) -> Edges:
    chosen = strip.pictures[strip.nearest(np.linspace(strip.times[0], strip.times[-1], _SAMPLES))]
    grey = np.concatenate([chosen[:, :_BAND], chosen[:, -_BAND:]], axis=1)[..., 1].astype(np.int16)
    slopes = [np.roll(grey, 1, axis) - grey for axis in (1, 2)]
    edges = np.array([sign * slope > _STRONG for slope in slopes for sign in (1, -1)])
    edges[:, :, [0, _BAND]] = edges[..., 0] = False  # where the roll wraps round
    return np.packbits(edges.mean(axis=1) > 0.7)


def scoreboard_shown(edges: Sequence[Edges], cameras: Sequence[Camera]) -> list[bool | None]:
    """For each shot; None where it tells nothing, since no graphic ever leaves during play."""
    wide = np.array([camera == Camera.WIDE for camera in cameras])
    play = wide | [camera == Camera.MEDIUM for camera in cameras]
    shown: list[bool | None] = [None] * len(edges)
    for first in range(0, len(edges), _BLOCK):
        context = slice(max(first - _BLOCK, 0), first + 2 * _BLOCK)
        bits = np.unpackbits(edges[context], axis=1).astype(bool).reshape(-1, *_SHAPE)
        graphic = _passing_graphic(bits, wide[context])
        if min(graphic[:2].sum(), graphic[2:].sum()) < _LEAST_EDGES:
            continue
        shares = bits[:, graphic].mean(axis=1)
        if (shares[play[context]] < _HIDDEN).any():
            for index, share in enumerate(shares[first - context.start :][:_BLOCK], first):
                shown[index] = True if share > _SHOWN else False if share < _HIDDEN else None
    return shown


def _passing_graphic(bits: Mask, wide: Mask) -> Mask:
    """Edges in many shots, near and wide alike, less black bars and logos that never leave."""
    share = bits.mean(axis=0)
    common = (share > 0.4) & bits[wide].any(axis=0) & bits[~wide].any(axis=0)
    bars = (common.mean(axis=1, keepdims=True) > 0.5) | (common.mean(axis=2, keepdims=True) > 0.5)
    beside_logo = maximum_filter((share > 0.95).any(axis=0), 5)
    return np.asarray(common & ~bars & ~beside_logo)
