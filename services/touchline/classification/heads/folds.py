"""Dividing examples so that none is tested on a head that has seen it or a copy of it."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, vstack
from scipy.sparse.csgraph import connected_components

from touchline.classification.heads.linear import Floats, Indices

FOLDS = 5
ALIKE = 0.98
"""Frame for frame, a clip and its re-encoding have a mean cosine above this."""
IDENTICAL = 0.9999

_FRAMES_COMPARED = 4
_ROWS_AT_ONCE = 512


def copy_groups(clips: Sequence[Floats], cosine: float) -> Indices:
    """A number for each clip, which its copies share."""
    picked = [np.linspace(0, len(clip) - 1, _FRAMES_COMPARED, dtype=int) for clip in clips]
    rows = np.array([clip[frames].ravel() for clip, frames in zip(clips, picked, strict=True)])
    blocks = np.split(rows, range(_ROWS_AT_ONCE, len(rows), _ROWS_AT_ONCE))
    alike = vstack([csr_array(block @ rows.T > cosine * _FRAMES_COMPARED) for block in blocks])
    return np.asarray(connected_components(alike, directed=False)[1], np.intp)


def deal_folds(truth: Indices, groups: Indices) -> Indices:
    """Each example's fold. A label's groups go in runs, since neighbours often share a match."""
    fold_of: dict[int, int] = {}
    for label in np.unique(truth):
        own = list(dict.fromkeys(groups[truth == label].tolist()))
        for place, group in enumerate(own):
            fold_of.setdefault(group, (place * FOLDS // len(own) + label) % FOLDS)
    return np.array([fold_of[group] for group in groups.tolist()])
