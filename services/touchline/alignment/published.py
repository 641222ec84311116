"""SoccerHigh's alignment (section 3.1), which the default method is measured against."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from touchline.alignment.result import Alignment, Placement, check_reel_length, left_over, placed
from touchline.embedding.features import FEATURE_RATE
from touchline.timeline import Span

Features = NDArray[np.floating[Any]]
"""Unit vectors, one for each half second."""

NEIGHBOURS = 10
_JOINED_SECONDS = 2.5  # the paper cuts too often on purpose, and its authors' script rejoins


def align_as_published(reel_features: Features, part_features: Sequence[Features]) -> Alignment:
    """Every shot gets its nearest window, however far that is, unless it outlasts every part."""
    whole = _seconds(0, len(reel_features))
    check_reel_length(whole.duration)
    reel = reel_features.astype(np.float64)
    sums = [
        np.pad(part.cumsum(axis=0, dtype=np.float64), ((1, 0), (0, 0))) for part in part_features
    ]
    placements: list[Placement] = []
    for shot in knn_shots(reel):
        length, mean = len(shot), reel[shot].mean(axis=0)
        nearest = [
            (*_nearest_window(running, mean, length), part)
            for part, running in enumerate(sums)
            if len(running) > length
        ]
        if nearest:
            distance, first, part = min(nearest)
            found = _seconds(first, first + length)
            shown = _seconds(shot.start, shot.stop)
            _append(placements, placed(shown, part, found, max(0.0, 1 - distance)))
    unmatched = left_over(whole, (each.reel for each in placements), 1 / FEATURE_RATE)
    return Alignment(tuple(placements), tuple(unmatched))


def knn_shots(features: Features) -> Iterator[range]:
    """A shot ends on the last nearby neighbour of a frame whose other neighbours are far off."""
    neighbours = np.argsort(-(features @ features.T), axis=1, kind="stable")[:, :NEIGHBOURS]
    start = frame = 0
    while frame < len(features):
        nearby = np.abs(neighbours[frame] - frame) <= NEIGHBOURS
        last = int(neighbours[frame, nearby].max(initial=frame))
        if last > frame and not nearby.all():
            if start < neighbours[frame, nearby].min(
                initial=frame
            ):  # what came before is another shot
                yield range(start, frame)
                start = frame
            yield range(start, last + 1)
            start = frame = last + 1
        else:
            frame += 1
    if start < len(features):
        yield range(start, len(features))


def _nearest_window(running_sums: Features, mean: Features, length: int) -> tuple[float, int]:
    """Equations 2 to 4: the distance to the nearest window's mean, and where it starts."""
    apart = running_sums[length:] - running_sums[:-length]
    apart -= length * mean
    squares = np.einsum("ij,ij->i", apart, apart)
    return float(np.sqrt(squares.min())) / length, int(squares.argmin())


def _append(placements: list[Placement], new: Placement) -> None:
    last = placements[-1] if placements else None
    if last and last.part == new.part and abs(new.start - last.end) < _JOINED_SECONDS:
        shown = Span(last.reel.start, new.reel.end)
        found = Span(min(last.start, new.start), max(last.end, new.end))
        placements[-1] = placed(shown, new.part, found, min(last.score, new.score))
    else:
        placements.append(new)


def _seconds(first_row: int, stop_row: int) -> Span:
    return Span(first_row / FEATURE_RATE, stop_row / FEATURE_RATE)
