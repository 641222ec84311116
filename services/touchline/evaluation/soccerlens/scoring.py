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
    """What the measures need of a clip's maps, whatever the cues."""

    def __init__(self, maps: Maps) -> None:
        self.cells = maps.reshape(len(maps), -1)
        self.totals = self.cells.sum(axis=1, dtype=np.float64)
        self.peaks = self.cells.argmax(axis=1)
        self.salient = self.cells >= self.cells.max(axis=1, keepdims=True) / 2
        self.salient_frames = (self.totals >= self.totals.max() / 2) & (self.totals > 0)


class Truth:
    """A clip's cues on a grid: a mask for each tier, on each frame that has any cue."""

    def __init__(self, cues: Sequence[Cue], rows: int, columns: int) -> None:
        places = {frame: place for place, frame in enumerate({cue.frame for cue in cues})}
        masks = np.zeros((len(TIERS), len(places), rows, columns), np.bool_)
        self._cued = np.zeros((len(TIERS), FRAMES), np.bool_)
        for frame, tier, left, top, right, bottom in cues:
            # A thin box rounds away to nothing. Its frame still counts, and scores 0.
            down = slice(round(top * rows), round(bottom * rows))
            across = slice(round(left * columns), round(right * columns))
            masks[tier:, places[frame], down, across] = self._cued[tier:, frame] = True
        self._frames = np.fromiter(places, np.intp)
        self._masks = masks.reshape(len(TIERS), len(places), rows * columns)
        self._areas = _count(self._masks)

    def score(self, gaze: Gaze) -> Table:
        """`METRICS` in percent, with NaN for a tier that has no cue in this clip."""
        frames, masks = self._frames, self._masks
        totals, salient = gaze.totals[frames], gaze.salient[frames]
        inside = np.einsum("tfc,fc->tf", masks, gaze.cells[frames], dtype=np.float64)
        shared = _count(masks & salient)
        energy = inside / np.where(totals > 0, totals, 1)
        pointing = masks[:, np.arange(len(frames)), gaze.peaks[frames]]
        s_iou = shared / (self._areas + _count(salient) - shared)

        cued = self._cued.sum(axis=1)
        cued = np.where(cued, cued, np.nan)
        spatial = np.array([energy, pointing, s_iou]).sum(axis=2) / cued  # the uncued add 0
        agreed = (self._cued & gaze.salient_frames).sum(axis=1)
        t_iou = agreed / (cued + gaze.salient_frames.sum() - agreed)
        return 100 * np.vstack([spatial, t_iou]).T.ravel()


def _count(cells: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Along the last axis. Packed, it is several times quicker than a sum."""
    counts: NDArray[np.int64] = np.bitwise_count(np.packbits(cells, -1)).sum(-1, np.int64)
    return counts
