"""What the model chooses between: shots, divided into pieces of a second or two."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from touchline.summarization.cutting import SHORTEST_FRAGMENT_SECONDS, Cutter
from touchline.timeline import Span, Timeline

Seconds = NDArray[np.float64]
Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Pieces:
    """In order. None crosses a cut or holds any of a transition."""

    starts: Seconds
    ends: Seconds
    shots: Indices

    @classmethod
    def of(cls, timeline: Timeline) -> "Pieces":
        cutter = Cutter(timeline)
        starts, ends = edges([cutter.clean(shot) for shot in timeline.shots])
        counts = np.maximum((ends - starts) // SHORTEST_FRAGMENT_SECONDS, 1).astype(np.intp)
        shots = np.repeat(np.arange(len(counts)), counts)
        places = np.arange(len(shots)) - (np.cumsum(counts) - counts)[shots]
        lengths = ((ends - starts) / counts)[shots]
        return cls(starts[shots] + places * lengths, starts[shots] + (places + 1) * lengths, shots)

    @property
    def middles(self) -> Seconds:
        return (self.starts + self.ends) / 2

    @property
    def durations(self) -> Seconds:
        return self.ends - self.starts

    def shares_in(self, spans: Sequence[Span]) -> Seconds:
        """How much of each piece `spans` cover, from 0 to 1."""
        covered = seconds_before(self.ends, spans) - seconds_before(self.starts, spans)
        return np.clip(covered / np.maximum(self.durations, 1e-3), 0, 1)


def edges(spans: Sequence[Span]) -> tuple[Seconds, Seconds]:
    return np.array([s.start for s in spans], float), np.array([s.end for s in spans], float)


def seconds_before(times: Seconds, spans: Sequence[Span]) -> Seconds:
    """How long `spans` have run for by each time. Footage in two of them counts once."""
    if not spans:
        return np.zeros_like(times)
    starts, ends = edges(sorted(spans, key=lambda span: span.start))
    ends = np.maximum.accumulate(ends)
    starts[1:] = np.maximum(starts[1:], ends[:-1])
    totals = np.cumsum(ends - starts)
    before = totals - (ends - starts)
    knots, values = np.c_[starts, ends].ravel(), np.c_[before, totals].ravel()
    return np.asarray(np.interp(times, knots, values))
