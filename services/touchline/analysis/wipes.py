"""Learns a broadcaster's wipe: it is the intrusion that plays the same way again."""

from collections.abc import Sequence

import numpy as np

from touchline.analysis.arrays import Indices, Mask
from touchline.analysis.intrusions import Intrusion
from touchline.media.pictures import Pictures
from touchline.timeline import Span

_NEIGHBOURS = 16  # how many later intrusions each is compared with
_SAME_COLOUR, _SAME_FRAME = 24, 9  # grey levels, in every channel
_LEAST_SHARED = 0.2  # of the screen, over the frames that agree best
_BEST_FRAMES = 3
_FAINT_SHARE, _FAINT_SECONDS = 0.05, 0.2  # where a logo is too small or sheer to match
_LEAST_DETAIL = 18  # a shadow or a blurred shirt is too plain to be a logo


def recurring(intrusions: Sequence[Intrusion]) -> dict[int, Span]:
    """The indices of the intrusions that have a twin, and the part of each that recurs."""
    wipes: dict[int, Span] = {}
    for first, one in enumerate(intrusions):
        for second, other in enumerate(intrusions[first + 1 : first + 1 + _NEIGHBOURS], first + 1):
            if not {first, second} <= wipes.keys() and (spans := _shared_animation(one, other)):
                wipes.setdefault(first, spans[0])
                wipes.setdefault(second, spans[1])
    return wipes


def _shared_animation(one: Intrusion, other: Intrusion) -> tuple[Span, Span] | None:
    shared = _alike(one.trace[:, None], other.trace[None])
    shared &= _foreign(one.trace)[:, None] & _foreign(other.trace)[None]
    shares = shared.mean(axis=(2, 3))
    lag = max(range(1 - len(one.trace), len(other.trace)), key=shares.trace)
    in_step, shares = shared.diagonal(lag).transpose(2, 0, 1), shares.diagonal(lag)
    if np.sort(shares)[-_BEST_FRAMES:].sum() < _LEAST_SHARED * _BEST_FRAMES:
        return None
    skips = max(-lag, 0), max(lag, 0)
    ours, theirs = one.trace[skips[0] :][: len(shares)], other.trace[skips[1] :][: len(shares)]
    # Footage that is shown twice is the same before or after as well; a wipe's shots are not.
    same_surroundings = any(_alike(ours[i], theirs[i], _SAME_FRAME).mean() > 0.8 for i in (0, -1))
    if same_surroundings or ours[in_step].std(axis=0).max() < _LEAST_DETAIL:
        return None
    frames = np.flatnonzero(shares > _FAINT_SHARE)
    return _part(one, skips[0] + frames), _part(other, skips[1] + frames)


def _part(intrusion: Intrusion, frames: Indices) -> Span:
    seen = Span(*intrusion.trace_times[frames[[0, -1]]].tolist()).padded(_FAINT_SECONDS)
    return Span(max(seen.start, intrusion.start), min(seen.end, intrusion.end))


def _alike(one: Pictures, other: Pictures, levels: int = _SAME_COLOUR) -> Mask:
    close = np.maximum(one, other) - np.minimum(one, other) < levels
    return close[..., 0] & close[..., 1] & close[..., 2]


def _foreign(trace: Pictures) -> Mask:
    """The pixels that belong to neither the shot before nor the shot after."""
    return ~(_alike(trace, trace[0]) | _alike(trace, trace[-1]))
