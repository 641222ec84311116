"""Turns each piece's chance of being kept into cleanly cut offers."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from touchline.summarization.cutting import SHORTEST_FRAGMENT_SECONDS, Cutter
from touchline.summarization.style import Offer
from touchline.summarization.styles.signals.pieces import Pieces, Seconds
from touchline.timeline import Camera, Timeline

WORTHS = np.arange(5, 50) / 50
"""Where a match is cut into passages. The passages of a lower worth hold those of a higher."""

BREAK_EVEN_WORTH = 0.5

_LEAST_BREAK_EVEN = 0.08  # or the dullest clip would seem as good as a match
_CUT_SECONDS = 1.0  # a passage costs as much as this much footage that is not wanted
_SHORTEST_SECONDS, _SHORTEST_PLAY_SECONDS = 2.0, 4.0


def break_even(chances: Seconds, seconds: Seconds) -> float:
    """The chance above which a piece adds to a match's expected F1: half the best such F1."""
    order = np.argsort(-chances)
    hits, shown = np.cumsum((chances * seconds)[order]), np.cumsum(seconds[order])
    halves = hits / np.maximum(shown + chances @ seconds, 1)
    return float(halves.max(initial=_LEAST_BREAK_EVEN))


def offers_from(odds: Seconds, pieces: Pieces, timeline: Timeline, part: int) -> list[Offer]:
    """`odds` are the chances over the break-even one, so a piece at 1 has `BREAK_EVEN_WORTH`."""
    shots, cutter = timeline.shots, Cutter(timeline)
    gains = (odds[:, None] * (1 - WORTHS) / WORTHS - 1) * pieces.durations[:, None]
    graphic = np.array([shot.camera == Camera.GRAPHIC for shot in shots], bool)
    gains[graphic[pieces.shots]] = -np.inf  # a gap in the recording is one too
    kept = _best_choices(gains)
    sturdy = pieces.durations >= SHORTEST_FRAGMENT_SECONDS
    worths = {
        ends: float(worth)
        for worth, choice in zip(WORTHS, kept, strict=True)
        for ends in _passages(choice, sturdy)
    }
    offers = []
    for (first, last), worth in worths.items():
        opening, closing = shots[pieces.shots[first]], shots[pieces.shots[last]]
        start = cutter.start_near(float(pieces.starts[first]), opening)
        end = cutter.end_near(float(pieces.ends[last]), closing)
        play = opening.camera == Camera.WIDE and not opening.replay
        if end - start >= (_SHORTEST_PLAY_SECONDS if play else _SHORTEST_SECONDS):
            offers.append(Offer(start, end, part, worth, extra=opening.replay and closing.replay))
    return offers


def _best_choices(gains: Seconds) -> NDArray[np.bool_]:
    """For each column, the pieces that gain the most once every passage is paid for (Viterbi)."""
    leads = np.empty_like(gains)  # of the best choice that keeps a piece, over the best that won't
    lead = np.full(gains.shape[1], -np.inf)
    for index, gain in enumerate(gains):
        lead = leads[index] = gain + np.minimum(np.maximum(lead, -_CUT_SECONDS), 0)
    kept = np.empty(gains.shape, bool)
    keeping = np.zeros(gains.shape[1], bool)
    for index in reversed(range(len(gains))):
        keeping = kept[index] = leads[index] > keeping * -_CUT_SECONDS
    return kept.T


def _passages(kept: NDArray[np.bool_], sturdy: NDArray[np.bool_]) -> Iterator[tuple[int, int]]:
    """The first and last piece of each run that is long enough to open or close it."""
    changes = np.flatnonzero(np.diff(kept, prepend=False, append=False))
    for start, stop in changes.reshape(-1, 2):
        if len(ends := start + np.flatnonzero(sturdy[start:stop])):
            yield int(ends[0]), int(ends[-1])
