"""95% intervals, by resampling a benchmark's games or clips."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

_RESAMPLES = 1000
_TAILS = (0.025, 0.975)

Table = NDArray[np.float64]


def intervals_of(
    names: Sequence[str], rows: Table, metrics: Callable[[Table], Table]
) -> dict[str, tuple[float, float]]:
    """`metrics` turns means of `rows` into the named figures, or NaN. One row has no interval."""
    if (count := len(rows)) < 2:
        return {}
    drawn = np.random.default_rng(0).integers(count, size=(_RESAMPLES, count))
    drawn += count * np.arange(_RESAMPLES)[:, None]
    times = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)
    low, high = np.nanquantile(metrics(times @ rows / count), _TAILS, axis=0).tolist()
    return dict(zip(names, zip(low, high, strict=True), strict=True))
