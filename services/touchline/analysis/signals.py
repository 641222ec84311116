"""What a scan keeps of a video: a few megabytes an hour."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from touchline.analysis.arrays import Floats, Times, within
from touchline.analysis.boundaries.detector import Boundary
from touchline.analysis.cadence import Cadence
from touchline.analysis.intrusions import Intrusion
from touchline.analysis.scoreboard import Edges
from touchline.media.pictures import Pictures
from touchline.timeline import Span

GLANCE_RATE = 4
"""Tiny pictures a second that are kept of the whole video."""


@dataclass(frozen=True)
class Piece(Span):
    """Part of one shot."""

    edges: Edges
    cadence: Cadence


@dataclass(frozen=True)
class Signals:
    """Of one range, or of many joined."""

    boundaries: list[Boundary]
    intrusions: list[Intrusion]
    pieces: list[Piece]
    gaps: list[Span]
    key_times: Times
    """Key frames, which are the cheapest pictures to go back for."""
    glance_times: Times
    glances: Pictures
    """At `GLANCE_RATE`; `glance_times` has each one's exact frame."""
    motion: Floats
    sound: Floats

    @classmethod
    def joined(cls, parts: Sequence["Signals"]) -> "Signals":
        return cls(
            [boundary for part in parts for boundary in part.boundaries],
            [intrusion for part in parts for intrusion in part.intrusions],
            [piece for part in parts for piece in part.pieces],
            [gap for part in parts for gap in part.gaps],
            np.concatenate([part.key_times for part in parts]),
            np.concatenate([part.glance_times for part in parts]),
            np.concatenate([part.glances for part in parts]),
            np.concatenate([part.motion for part in parts]),
            np.concatenate([part.sound for part in parts]),
        )

    def cheap_frames(self, span: Span, count: int) -> list[float]:
        """The times of frames spread evenly over `span`: key frames, where there are some near."""
        share, frames = span.duration / count, []
        for middle in span.start + (np.arange(count) + 0.5) * share:
            near = self.key_times[within(self.key_times, Span(middle, middle).padded(0.35 * share))]
            if not len(near):
                glance = min(int(middle * GLANCE_RATE), len(self.glance_times) - 1)
                near = self.glance_times[glance : glance + 2]
            frames.append(float(near[np.abs(near - middle).argmin()]))
        return frames
