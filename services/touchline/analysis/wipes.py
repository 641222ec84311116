"""Learns a broadcaster's wipe: it is the intrusion that plays the same way again."""

from collections.abc import Sequence

import numpy as np

from touchline.analysis.arrays import Mask
from touchline.analysis.intrusions import Intrusion
from touchline.media.pictures import Pictures

_NEIGHBOURS = 16  # how many later intrusions each is compared with
_SAME_COLOUR = 24  # grey levels, in every channel
_LEAST_SHARED = 0.2  # of the screen, over the frames that agree best
_BEST_FRAMES = 3
_LEAST_DETAIL = 18  # a shadow or a blurred shirt is too plain to be a logo


def recurring(intrusions: Sequence[Intrusion]) -> set[int]:
    """The indices of the intrusions that have a twin."""
    twinned: set[int] = set()
    for first, one in enumerate(intrusions):
        for second, other in enumerate(intrusions[first + 1 : first + 1 + _NEIGHBOURS], first + 1):
            if not {first, second} <= twinned and _same_animation(one.trace, other.trace):
                twinned |= {first, second}
    return twinned


def _same_animation(one: Pictures, other: Pictures) -> bool:
    # The same footage shown twice has the same surroundings as well; a wipe does not.
    if min(_alike(one[0], other[0]).mean(), _alike(one[-1], other[-1]).mean()) > 0.8:
        return False
    shared = _alike(one[:, None], other[None]) & _foreign(one)[:, None] & _foreign(other)[None]
    shares = shared.mean(axis=(2, 3))
    lag = max(range(1 - len(one), len(other)), key=lambda lag: shares.trace(lag))
    in_step = shared.diagonal(lag).transpose(2, 0, 1)
    if np.sort(shares.diagonal(lag))[-_BEST_FRAMES:].sum() < _LEAST_SHARED * _BEST_FRAMES:
        return False
    colours = one[max(-lag, 0) :][: len(in_step)][in_step]
    return bool(colours.std(axis=0).max() > _LEAST_DETAIL)


def _alike(one: Pictures, other: Pictures) -> Mask:
    close = np.maximum(one, other) - np.minimum(one, other) < _SAME_COLOUR
    return close[..., 0] & close[..., 1] & close[..., 2]


def _foreign(trace: Pictures) -> Mask:
    """The pixels that belong to neither the shot before nor the shot after."""
    return ~(_alike(trace, trace[0]) | _alike(trace, trace[-1]))
