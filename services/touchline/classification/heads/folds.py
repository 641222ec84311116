"""Dividing examples so that none is tested on a head that has seen it or a copy of it."""

import numpy as np
from scipy.sparse import csr_array, vstack
from scipy.sparse.csgraph import connected_components

from touchline.classification.heads.linear import Floats
from touchline.classification.heads.regression import Indices

FOLDS = 5

_COPY_COSINE = 0.985
_ROWS_AT_ONCE = 512


def copy_groups(means: Floats) -> Indices:
    """A number for each example's mean vector. Copies share one, even if encoded again."""
    units = means / np.linalg.norm(means, axis=1, keepdims=True)
    blocks = np.split(units, range(_ROWS_AT_ONCE, len(units), _ROWS_AT_ONCE))
    alike = vstack([csr_array(block @ units.T > _COPY_COSINE) for block in blocks])
    return np.asarray(connected_components(alike, directed=False)[1], np.intp)


def deal_folds(truth: Indices, groups: Indices) -> Indices:
    """Each example's fold. A label's groups go in runs, since neighbours often share a match."""
    fold_of: dict[int, int] = {}
    for label in np.unique(truth):
        own = list(dict.fromkeys(groups[truth == label].tolist()))
        for place, group in enumerate(own):
            fold_of.setdefault(group, (place * FOLDS // len(own) + label) % FOLDS)
    return np.array([fold_of[group] for group in groups.tolist()])
