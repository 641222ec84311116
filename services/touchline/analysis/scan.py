"""The pass over the video: one range at a time, into signals small enough to keep.

A range is skimmed first. Only where a boundary or a wipe might be is every frame decoded.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from touchline.analysis import crowd
from touchline.analysis.arrays import Floats, Times, merged
from touchline.analysis.boundaries.detector import find_boundaries, suspect_boundaries
from touchline.analysis.cadence import measure_cadence
from touchline.analysis.gaps import find_gaps
from touchline.analysis.intrusions import find_intrusions
from touchline.analysis.scoreboard import steady_edges
from touchline.analysis.signals import GLANCE_RATE, Piece, Signals
from touchline.analysis.strip import THUMBNAIL, Strip, shrunk
from touchline.media.frames import FrameReader
from touchline.media.pictures import Shrinker
from touchline.media.probe import VideoInfo
from touchline.media.sound import read_sound
from touchline.media.source import Source
from touchline.timeline import CURVE_RATE, Span

RANGE_SECONDS = 60

_OVERLAP_SECONDS = 2.0
_BEFORE_SECONDS, _AFTER_SECONDS = 0.25, 0.5  # longer after, to hear the new shot's cadence
_CONTEXT_SECONDS = 0.8
_WIDEST_SKIM_SECONDS = 0.3
_SAME_BOUNDARY_SECONDS = 0.3
_ROUGH_PIXELS = 1280 * 720  # in a smaller picture, errors from no deblocking reach the thumbnail
_MOVED = 12  # grey levels


def scan_ranges(duration: float) -> list[Span]:
    """A fixed grid, so that the result does not depend on who scans what."""
    starts = range(0, math.ceil(duration), RANGE_SECONDS)
    return [Span(start, min(start + RANGE_SECONDS, duration)) for start in starts]


def scan(source: Source, info: VideoInfo, ranges: Sequence[Span]) -> Signals:
    with FrameReader(source, info, rough=info.width * info.height >= _ROUGH_PIXELS) as reader:
        return Signals.joined([_scan_range(source, info, reader, span) for span in ranges])


def _scan_range(source: Source, info: VideoInfo, reader: FrameReader, span: Span) -> Signals:
    shrink, key_times = Shrinker(info, THUMBNAIL), set()

    def look(spans: Sequence[Span], skim: bool) -> Strip:
        thumbnails = []
        for time, frame in reader.read(spans, skim=skim):
            thumbnails.append((time, shrink(frame)))
            if frame.key_frame and span.holds(time):
                key_times.add(time)
        return Strip.of(thumbnails)

    searched, frame_seconds = span.padded(_OVERLAP_SECONDS), float(1 / info.frame_rate)
    skimmed = look([searched], skim=True)
    strip = skimmed or Strip.of([(span.start, np.zeros((*THUMBNAIL[::-1], 3), np.uint8))])
    windows = _worth_every_frame(strip, span)
    strip = strip.filled_with(look(windows, skim=False))

    # Both neighbours report a boundary on their border, and `shots` drops the double.
    ours = span.padded(_SAME_BOUNDARY_SECONDS)
    boundaries = [
        boundary
        for context in merged(window.padded(_CONTEXT_SECONDS) for window in windows)
        for boundary in find_boundaries(strip.during(context))
        if ours.holds(boundary.middle) and any(w.holds(boundary.middle) for w in windows)
    ]
    intrusions = [found for found in find_intrusions(strip) if ours.holds(found.middle)]
    glances = strip.nearest(_ticks(span, GLANCE_RATE))
    return Signals(
        boundaries,
        intrusions,
        _pieces(strip, span, [*boundaries, *intrusions], frame_seconds),
        find_gaps(strip.times, searched, frame_seconds) if skimmed else [searched],
        np.array(sorted(key_times)),
        strip.times[glances],
        shrunk(strip.pictures[glances], 8),
        _motion(strip, span),
        _sound(source, info, span),
    )


def _ticks(span: Span, rate: int) -> Times:
    return span.start + np.arange(math.ceil(span.duration * rate)) / rate


def _worth_every_frame(skimmed: Strip, span: Span) -> list[Span]:
    suspects = [*suspect_boundaries(skimmed), *find_intrusions(skimmed)]
    unseen = [Span(a, b) for a, b in pairwise(skimmed.times) if b - a > _WIDEST_SKIM_SECONDS]
    return merged(
        Span(suspect.start - _BEFORE_SECONDS, suspect.end + _AFTER_SECONDS)
        for suspect in [*suspects, *unseen]
        if suspect.padded(_AFTER_SECONDS).overlap(span)
    )


def _pieces(strip: Strip, span: Span, changes: list[Span], frame_seconds: float) -> list[Piece]:
    breaks = [Span(span.start, span.start), *merged(changes), Span(span.end, span.end)]
    return [
        Piece(before.end, after.start, steady_edges(part), measure_cadence(part, frame_seconds))
        for before, after in pairwise(breaks)
        if len(part := strip.during(Span(before.end, after.start)))
    ]


def _motion(strip: Strip, span: Span) -> Floats:
    """The share of the screen that changes from one tick to the next."""
    ticks = _ticks(span, CURVE_RATE)
    pairs = zip(strip.nearest(ticks), strip.nearest(ticks + 1 / CURVE_RATE), strict=True)
    changes = (cv2.absdiff(strip.pictures[a], strip.pictures[b]) for a, b in pairs)
    return np.array([np.count_nonzero(c > _MOVED) / c.size for c in changes], np.float32)


def _sound(source: Source, info: VideoInfo, span: Span) -> Floats:
    whole = Span(span.start, span.start + len(_ticks(span, CURVE_RATE)) / CURVE_RATE)
    samples = read_sound(
        source, info, whole.padded(crowd.MARGIN_SECONDS), crowd.SAMPLE_RATE, "mono"
    )
    return crowd.measure_sound(samples[0])
