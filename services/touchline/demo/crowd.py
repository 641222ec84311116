"""The sound of the crowd: a murmur that swells with an attack and brightens into a roar."""

from collections.abc import Iterator
from itertools import count

import numpy as np
from scipy.signal import butter, sosfilt

from touchline.demo.optics import Floats
from touchline.demo.script import FRAME_RATE, Incident, Script
from touchline.media.sound import Samples
from touchline.media.writer import SAMPLE_RATE

_MURMUR_HERTZ, _ROAR_HERTZ = (140, 750), (600, 2600)


def crowd_noise(script: Script, chance: np.random.Generator) -> Iterator[Samples]:
    """One frame's worth of stereo at a time."""
    murmur, roar = _noise(_MURMUR_HERTZ, chance), _noise(_ROAR_HERTZ, chance)
    for start in count(0, FRAME_RATE):
        frames = np.arange(start, start + FRAME_RATE + 1)
        times = frames / FRAME_RATE
        restless = 0.05 + 0.02 * np.sin(0.7 * times) + 0.015 * np.sin(1.9 * times)
        excitement = restless + sum(_reaction(incident, times) for incident in script.incidents)
        level = np.interp(np.arange(SAMPLE_RATE) / SAMPLE_RATE, times - times[0], excitement)
        second = (0.22 + 0.3 * level) * next(murmur) + 0.5 * level * next(roar)
        yield from np.hsplit(second.astype(np.float32), FRAME_RATE)


def _reaction(incident: Incident, times: Floats) -> Floats:
    held = 7 if incident.scored else 1
    seconds = [-6, -1, 0.3, held, 2 * held + 3]
    return incident.weight * np.interp(times - incident.time, seconds, [0, 0.3, 1, 0.85, 0])


def _noise(band_hertz: tuple[int, int], chance: np.random.Generator) -> Iterator[Floats]:
    """An unbroken band of noise, a second at a time."""
    band = butter(2, band_hertz, "bandpass", fs=SAMPLE_RATE, output="sos")
    state = np.zeros((len(band), 2, 2))
    while True:
        second, state = sosfilt(band, chance.standard_normal((2, SAMPLE_RATE)), zi=state)
        yield second
