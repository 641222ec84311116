"""From an editor's shots to what the heads should say, and from what they say back to shots."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from touchline.summarization.styles.transformer.recipe import FRAME_RATE
from touchline.timeline import Segment, Span

THRESHOLD = 0.5
LEFT_OUT = -1
"""The offsets of a frame that the editor did not keep."""

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Heads:
    """What the network says of each frame of one video."""

    scores: Floats
    offsets: Floats | None
    """Frames back to the first of its shot, and on to the last."""


def frames_in(span: Span) -> slice:
    return slice(*(max(math.ceil(time * FRAME_RATE), 0) for time in (span.start, span.end)))


def true_offsets(kept: Iterable[Span], count: int) -> Floats:
    offsets, reached = np.full((count, 2), LEFT_OUT, np.float32), 0
    for shot in sorted(map(frames_in, kept), key=lambda shot: (shot.start, -shot.stop)):
        # Suppression lets two shots share one frame, so any greater overlap goes to the earlier.
        first, last = max(shot.start, reached - 1), min(shot.stop, count) - 1
        frames = np.arange(max(first, reached), last + 1)
        offsets[frames] = np.column_stack([frames - first, last - frames])
        reached = max(reached, last + 1)
    return offsets


def decode(heads: Heads, part: int, *, nms: bool = True, reshaped: bool = False) -> list[Segment]:
    """The shots that frames above the threshold propose, in order of time.

    `reshaped` repeats a slip in the authors' code, which gives frames one another's offsets.
    """
    if heads.offsets is None or not nms:
        return _runs(heads.scores, part)
    frames = np.flatnonzero(heads.scores > THRESHOLD)
    offsets = heads.offsets[frames]
    return suppress(frames, heads.scores, offsets.T.reshape(-1, 2) if reshaped else offsets, part)


def suppress(frames: NDArray[np.intp], scores: Floats, offsets: Floats, part: int) -> list[Segment]:
    """Surest first, keeps each proposal that shares at most an end frame with those kept.

    `scores` is of the whole video, and `offsets` of `frames` alone.
    """
    count = len(scores)
    ends = np.round(frames[:, None] + offsets * (-1, 1)).clip(-1, count).astype(int)
    order = np.argsort(-scores[frames], kind="stable")
    taken = bytearray(count + 1)  # whether a kept shot runs from frame n - 1 into frame n
    kept = []
    for (first, last), score in zip(ends[order].tolist(), scores[frames[order]], strict=True):
        if first < last and taken.find(1, first + 1, last + 1) < 0:
            taken[first + 1 : last + 1] = b"\1" * (last - first)
            kept.append((max(first, 0), min(last + 1, count), score))
    return [_segment(first, stop, part, score) for first, stop, score in sorted(kept)]


def _runs(scores: Floats, part: int) -> list[Segment]:
    edges = np.flatnonzero(np.diff(scores > THRESHOLD, prepend=False, append=False))
    return [_segment(a, b, part, scores[a:b].max()) for a, b in edges.reshape(-1, 2).tolist()]


def _segment(first: int, stop: int, part: int, score: float) -> Segment:
    return Segment(first / FRAME_RATE, stop / FRAME_RATE, part, float(score))
