"""Energy, Pointing, S-IoU and T-IoU of one clip, on its maps' own grid as the authors score."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from touchline.evaluation.bootstrap import Table
from touchline.evaluation.soccerlens.cues import FRAMES, TIERS, Cue

MEASURES = ("energy", "pointing", "s_iou", "t_iou")
METRICS = tuple(f"{tier}/{measure}" for tier in TIERS for measure in MEASURES)

Maps = NDArray[Any]
"""Numbers from 0 up, as (frames, rows, columns)."""


class Gaze:
    """What the measures need of some maps of one clip, whatever the cues."""

    def __init__(self, stack: NDArray[Any]) -> None:
        """`stack` is (maps, frames, rows, columns)."""
        cells = stack.reshape(*stack.shape[:2], -1)
        self.cells = cells = cells.astype(np.result_type(cells, np.float32), copy=False)
        self.totals = totals = cells.sum(axis=2)
        self.peaks = cells.argmax(axis=2)
        self.salient = np.packbits(cells >= cells.max(axis=2, keepdims=True) / 2, axis=2)
        self.salient_frames = (totals >= totals.max(axis=1, keepdims=True) / 2) & (totals > 0)


class Truth:
    """A clip's cues on a grid: a mask for each tier, on each frame that has any cue."""

    def __init__(self, cues: Sequence[Cue], rows: int, columns: int) -> None:
        places = {frame: place for place, frame in enumerate({cue.frame for cue in cues})}
        grids = np.zeros((len(places), len(TIERS), rows, columns), np.bool_)
        self._cued = np.zeros((len(TIERS), FRAMES), np.bool_)
        for frame, tier, left, top, right, bottom in cues:
            # A thin box rounds away to nothing. Its frame still counts, and scores 0.
            down = slice(round(top * rows), round(bottom * rows))
            across = slice(round(left * columns), round(right * columns))
            grids[places[frame], tier:, down, across] = self._cued[tier:, frame] = True
        masks = grids.reshape(len(places), len(TIERS), rows * columns)
        self._frames = np.fromiter(places, np.intp)
        self._masks, self._bits = masks.astype(np.float32), np.packbits(masks, axis=2)
        counts = self._cued.sum(axis=1)
        self._counts = np.where(counts, counts, np.nan)

    def score(self, gaze: Gaze) -> Table:
        """For each of its maps, `METRICS` in percent; NaN for a tier with no cue in this clip."""
        frames, masks = self._frames, self._masks
        totals, salient = gaze.totals[:, frames, None], gaze.salient[:, frames, None]
        # Each of these is (maps, frames, tiers), and 0 on a frame with no cue of the tier.
        energy = np.matvec(masks, gaze.cells[:, frames]) / np.where(totals, totals, 1)
        pointing = masks[np.arange(len(frames)), :, gaze.peaks[:, frames]]
        s_iou = _ones(self._bits & salient) / _ones(self._bits | salient)
        spatial = np.array([energy, pointing, s_iou]).sum(axis=2) / self._counts

        chosen = gaze.salient_frames[:, None]
        shared = (self._cued & chosen).sum(axis=2)
        t_iou = shared / (self._counts + chosen.sum(axis=2) - shared)
        percent: Table = 100 * np.array([*spatial, t_iou])
        return percent.transpose(1, 2, 0).reshape(-1, len(METRICS))


def _ones(bits: NDArray[np.uint8]) -> NDArray[np.uint32]:
    counts: NDArray[np.uint32] = np.bitwise_count(bits).sum(axis=-1, dtype=np.uint32)
    return counts
