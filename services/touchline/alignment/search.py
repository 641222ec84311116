"""Where in the match a moment of the reel might be, from blurred pictures and how they change."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from scipy.ndimage import maximum_filter1d

from touchline.alignment.footage import MATCH_RATE, MatchFootage, ReelFootage
from touchline.alignment.framing import UNALTERED, Framing, Lens
from touchline.alignment.link import Link
from touchline.analysis.arrays import Floats, Indices
from touchline.media.pictures import Pictures, Size
from touchline.timeline import Span

# The middle of the picture survives a crop, and graphics keep out of it.
_LENS = Lens(Size(16, 9), fine=0.5, coarse=2.0, across=0.76, down=0.68)
_GLANCES = 4
_WIDEST_STRIDE = 3  # rows between glances
_FEW_FRAMINGS = 9
_STILL = 0.05  # a change this small, between unit vectors, is noise
_LEAST_SCORE = 0.3
_OF_THE_BEST, _AS_GOOD = 0.75, 0.9
_ROWS_AT_ONCE = 4096


class Search:
    def __init__(self, reel: ReelFootage, match: MatchFootage) -> None:
        self._reel, self._match = reel, match
        blocks = range(0, len(match.pictures), _ROWS_AT_ONCE)
        self._sketches = np.concatenate(
            [_sketch(match.pictures[first:][:_ROWS_AT_ONCE], UNALTERED) for first in blocks]
        )
        self._changes: dict[tuple[int, int], Floats] = {}

    def leads(
        self, window: Span, framings: Sequence[Framing], speed: float, count: int, after: float
    ) -> list[Link]:
        """The best `count` places, and as many good ones from `after` on the match's clock."""
        room = max(int(window.duration * speed * MATCH_RATE) - 1, 0)
        glances = min(room + 1, _GLANCES)
        stride = int(np.clip(room // (_GLANCES - 1), 1, _WIDEST_STRIDE))
        times = (np.arange(glances) - (glances - 1) / 2) * stride / MATCH_RATE / speed
        # The match's pictures fall anywhere between the glances. With few framings, allow for it.
        nudges = (-1 / 3, 0, 1 / 3) if len(framings) <= _FEW_FRAMINGS else (0,)
        starts = [window.middle + nudge / MATCH_RATE / speed for nudge in nudges]
        frames = self._reel.pictures[self._reel.frames_at(np.add.outer(starts, times))]
        queries = np.concatenate([_sketch(frames, framing) for framing in framings])
        variants = list(product(framings, starts))

        scores, which = self._scores(queries, stride)
        least = max(_LEAST_SCORE, _OF_THE_BEST * scores.max())
        peaks = np.flatnonzero((scores == maximum_filter1d(scores, MATCH_RATE)) & (scores > least))
        best = peaks[np.argsort(-scores[peaks], kind="stable")[:count]]
        # Footage that recurs has more good places than are asked for, and order must choose.
        good = peaks[(scores[peaks] > _AS_GOOD * scores.max()) & (peaks >= after * MATCH_RATE)]
        leads = []
        for row in dict.fromkeys([*best, *good[:count]]):
            framing, start = variants[which[row]]
            middle = self._match.times[row : row + glances * stride : stride].mean()
            leads.append(Link(framing, start, float(middle), speed))
        return leads

    def _scores(self, queries: Floats, stride: int) -> tuple[Floats, Indices]:
        """For each row, the best score of a query that starts there, and which query that is."""
        _, glances, _ = queries.shape
        # Two correlations count alike: of the pictures, and of what changes from one to the next.
        changes = queries - queries.mean(axis=1, keepdims=True)
        changes /= np.linalg.norm(changes, axis=(1, 2), keepdims=True) + _STILL
        both = np.concatenate([queries / glances, changes]).reshape(2 * len(queries), -1)
        sizes = self._change_sizes(glances, stride)
        scores, which = [], []
        for first in range(0, len(sizes), _ROWS_AT_ONCE):
            rows = np.arange(first, min(first + _ROWS_AT_ONCE, len(sizes)))
            windows = self._sketches[np.add.outer(rows, stride * np.arange(glances))]
            look, change = np.split(windows.reshape(len(rows), -1) @ both.T, 2, axis=1)
            total = (look + change / sizes[rows, None]) / min(glances, 2)
            scores.append(total.max(axis=1))
            which.append(total.argmax(axis=1))
        return np.concatenate(scores), np.concatenate(which)

    def _change_sizes(self, glances: int, stride: int) -> Floats:
        """For each window of the match, how far its sketches stray from their mean."""
        if (glances, stride) not in self._changes:
            count = len(self._sketches) - (glances - 1) * stride
            window = [self._sketches[glance * stride :][:count] for glance in range(glances)]
            mean = sum(window) / glances
            squares = sum(((sketches - mean) ** 2).sum(axis=1) for sketches in window)
            self._changes[glances, stride] = np.sqrt(squares) + _STILL
        return self._changes[glances, stride]


def _sketch(pictures: Pictures, framing: Framing) -> Floats:
    """Unit vectors, with contrast evened out so that boards and captions do not drown the grass."""
    detail = _LENS(pictures, framing).reshape(*pictures.shape[:-2], -1)
    evened = detail / np.sqrt(np.abs(detail) + 1)
    return np.asarray(evened / (np.linalg.norm(evened, axis=-1, keepdims=True) + 0.1), np.float32)
