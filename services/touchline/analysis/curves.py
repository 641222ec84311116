"""Statistics of signals that are sampled at `CURVE_RATE`."""

import numpy as np
from scipy.ndimage import median_filter

from touchline.analysis.arrays import Floats
from touchline.timeline import CURVE_RATE, Span

_USUAL_SECONDS = 240
_DEVIATIONS_PER_MAD = 1.48


def rolling_median(curve: Floats, seconds: float) -> Floats:
    size = round(seconds * CURVE_RATE) | 1
    if size >= len(curve):
        return np.full_like(curve, np.median(curve))
    return np.asarray(median_filter(curve, size, mode="reflect"), np.float32)


def surprise(curve: Floats, least_spread: float) -> Floats:
    """How far above the minutes around it each value is, in robust standard deviations."""
    above = curve - rolling_median(curve, _USUAL_SECONDS)
    spread = _DEVIATIONS_PER_MAD * rolling_median(np.abs(above), _USUAL_SECONDS)
    return np.asarray(above / np.maximum(spread, least_spread), np.float32)


def during(curve: Floats, span: Span) -> Floats:
    return curve[max(int(span.start * CURVE_RATE), 0) : max(int(span.end * CURVE_RATE) + 1, 0)]


def peak(curve: Floats, span: Span) -> float:
    return float(during(curve, span).max(initial=0))
