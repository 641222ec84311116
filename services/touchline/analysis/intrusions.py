"""Moments when colours from neither the shot before nor the shot after sweep the screen.

Every logo wipe is one, and so is a steward who walks past the lens. `wipes` tells them apart.
"""

from dataclasses import dataclass

import numpy as np

from touchline.analysis.arrays import Floats, Times, runs, within
from touchline.analysis.strip import Strip, shrunk
from touchline.media.pictures import Pictures
from touchline.timeline import Span

_LONGEST_SECONDS = 2.5
_TRACE_RATE = 25
_REACHES = (0.3, 0.55, 0.85, 1.25)  # seconds to either side at which the true shots are sought
_LEAST_COVER = 0.2
_EDGE_SHARE = 0.12  # of its greatest cover, where an intrusion starts and ends
_CLEAR_SECONDS = 0.16
_SHORT_SHOT_SECONDS = 1.0


@dataclass(frozen=True)
class Intrusion(Span):
    peak: float
    """The time of the frame that it covers most."""
    cover: float
    trace: Pictures
    """Tiny pictures, evenly spaced, from just before it until just after."""
    trace_times: Times


def find_intrusions(strip: Strip) -> list[Intrusion]:
    covers = np.array(
        [_foreign_share(strip, strip.palettes, strip.times - r, strip.times + r) for r in _REACHES]
    )
    greatest = covers.max(axis=0)
    found: list[Intrusion] = []
    for peak in np.argsort(-greatest, kind="stable")[: np.count_nonzero(greatest > _LEAST_COVER)]:
        time = float(strip.times[peak])
        if any(other.padded(_CLEAR_SECONDS).holds(time) for other in found):
            continue
        # The nearest pictures that are clear of it, since a short shot may lie just beyond.
        reach = _REACHES[int(np.argmax(covers[:, peak] > 0.85 * greatest[peak]))]
        span = _extent(strip, time, Span(time - reach, time + reach))
        if span and not any(span.overlap(other) for other in found):
            around = span.padded(_CLEAR_SECONDS)
            ticks = np.arange(around.start, around.end, 1 / _TRACE_RATE)
            trace = shrunk(strip.pictures[strip.nearest(ticks)], 8)
            found.append(Intrusion(span.start, span.end, time, float(greatest[peak]), trace, ticks))
    return sorted(found, key=lambda intrusion: intrusion.start)


def _foreign_share(strip: Strip, palettes: Floats, before: Times, after: Times) -> Floats:
    """How much of each palette is missing from the pictures at `before` and `after`."""
    known = strip.palettes[strip.nearest(before)] + strip.palettes[strip.nearest(after)]
    return np.asarray(np.maximum(palettes - 2 * known, 0).sum(axis=1), np.float32)


def _extent(strip: Strip, peak: float, clear: Span) -> Span | None:
    """Grow from `peak` until the pictures at the ends of `clear` really are clear."""
    near = within(strip.times, Span(peak, peak).padded(_LONGEST_SECONDS))
    times, at = strip.times[near], int(np.searchsorted(strip.times[near], peak))
    while True:
        ends = np.array([clear.start]), np.array([clear.end])
        cover = _foreign_share(strip, strip.palettes[near], *ends)
        covered = runs(cover > _EDGE_SHARE * cover[at])
        run = next((run for run in covered if run.start <= at < run.stop), None)
        if run is None or run.start == 0 or run.stop == len(times):
            return None
        span = Span(float(times[run.start - 1]), float(times[run.stop]))
        if span.duration > _LONGEST_SECONDS:
            return None
        wider = span.padded(_CLEAR_SECONDS)
        if clear.start <= wider.start and wider.end <= clear.end:
            break
        clear = Span(min(clear.start, wider.start), max(clear.end, wider.end))
    abrupt = max(cover[run.start], cover[run.stop - 1]) > 0.6 * cover[at]
    return None if abrupt and span.duration > _SHORT_SHOT_SECONDS else span
