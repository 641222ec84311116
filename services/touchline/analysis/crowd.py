"""Crowd excitement.

Broadcast sound is compressed, so a goal may be only 2 or 3 dB louder than ordinary play. What
survives is that the gaps between the commentator's words fill up, and the sound turns brighter.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from touchline.analysis.arrays import Floats
from touchline.analysis.curves import rolling_median, surprise
from touchline.timeline import CURVE_RATE

SAMPLE_RATE = 8000
MARGIN_SECONDS = 0.5
"""How much sound `measure_sound` needs to either side of the stretch that it describes."""

_WINDOW = 250  # samples: shorter than a syllable
_ROAR_HZ, _RUMBLE_HZ = (600, 3000), (60, 450)
_SILENCE_DB = -75.0
_BRIGHTNESS_WEIGHT = 0.5
_LEAST_SPREAD_DB = 2.0
_SUSTAIN_SECONDS = 2.5  # longer than a whistle or one shout
_FULL_SURPRISE = 5.0


def measure_sound(samples: Floats) -> Floats:
    """Rows of (roar between words, brightness) in dB at `CURVE_RATE`; NaN for silence."""
    windows = samples[: len(samples) // _WINDOW * _WINDOW].reshape(-1, _WINDOW)
    power = np.abs(np.fft.rfft(windows * np.hanning(_WINDOW), norm="forward")) ** 2
    hertz = np.fft.rfftfreq(_WINDOW, 1 / SAMPLE_RATE)
    step, margin = (
        SAMPLE_RATE // CURVE_RATE // _WINDOW,
        int(MARGIN_SECONDS * SAMPLE_RATE) // _WINDOW,
    )
    roar, rumble = (
        sliding_window_view(
            10 * np.log10(power[:, (hertz >= low) & (hertz < high)].sum(axis=1) + 1e-12),
            step + 2 * margin,
        )[::step]
        for low, high in (_ROAR_HZ, _RUMBLE_HZ)
    )
    measures = np.column_stack([np.percentile(roar, 20, axis=1), (roar - rumble).mean(axis=1)])
    measures[measures[:, 0] < _SILENCE_DB] = np.nan
    return measures.astype(np.float32)


def excitement(measures: Floats) -> Floats:
    """From 0 to 1, against the minutes around. Empty if there is nothing but silence."""
    level = measures[:, 0] + _BRIGHTNESS_WEIGHT * measures[:, 1]
    heard = ~np.isnan(level)
    if not heard.any():
        return np.zeros(0, np.float32)
    curve = np.zeros(len(level), np.float32)
    curve[heard] = surprise(rolling_median(level[heard], _SUSTAIN_SECONDS), _LEAST_SPREAD_DB)
    # Soft at the top, so that a goal still outranks a near miss.
    return np.tanh(np.maximum(curve, 0) / _FULL_SURPRISE, dtype=np.float32)
