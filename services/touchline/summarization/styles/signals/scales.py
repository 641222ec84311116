"""Puts times and sizes on scales from 0 to about 1, which a small network learns from quickly."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from touchline.summarization.styles.signals.pieces import Indices, Seconds

_NEVER = 1e6


def closeness(distances: NDArray[Any], reaches: Sequence[float]) -> Seconds:
    """A row for each reach, which falls from 1 at no distance to 0 at that one."""
    return np.asarray(np.clip(1 - distances / np.array(reaches, float)[:, None], 0, 1))


def size(amounts: NDArray[Any], large: float) -> Seconds:
    return np.asarray(np.tanh(amounts / large))


def around(marks: Seconds, times: Seconds) -> tuple[Indices, Seconds, Indices, Seconds]:
    """The last mark and the time since it; the next mark and the time until it.

    Where there is none, the index picks the last entry of a table that is one longer than `marks`.
    """
    following = np.searchsorted(marks, times, "right")
    since = times - np.append(marks, -_NEVER)[following - 1]
    return following - 1, since, following, np.append(marks, _NEVER)[following] - times
