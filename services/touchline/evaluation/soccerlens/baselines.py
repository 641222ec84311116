"""What a result is read against: maps that never see the picture, and the paper's models."""

import numpy as np

from touchline.evaluation.soccerlens.cues import FRAMES
from touchline.evaluation.soccerlens.scoring import Gaze, Maps

PUBLISHED_CLIPS = 200
PUBLISHED_GRIDS = {(14, 14), (32, 32)}
PUBLISHED = {
    "SigLIP (paper)": (
        *(16.54, 24.67, 3.39, 19.27),
        *(22.09, 30.58, 2.81, 19.34),
        *(22.72, 28.01, 2.94, 28.67),
        7.5,
    ),
    "MatchVision (paper)": (
        *(26.25, 30.31, 6.81, 11.85),
        *(34.67, 39.07, 5.87, 11.88),
        *(39.17, 44.26, 7.41, 15.33),
        62.5,
    ),
    "SoccerMaster (paper)": (
        *(24.41, 35.57, 3.95, 8.08),
        *(34.43, 47.22, 3.61, 8.10),
        *(37.00, 49.77, 3.49, 15.36),
        66.0,
    ),
}
"""The paper's table 1: `METRICS`, then accuracy."""


def blob(rows: int, columns: int) -> Maps:
    """A Gaussian in the middle of the clip and the picture; just off centre, so no cells tie."""
    frame, row, column = np.ogrid[:FRAMES, :rows, :columns]
    away = ((column + 0.5) / columns - 0.48) ** 2 + ((row + 0.5) / rows - 0.52) ** 2
    heat: Maps = np.exp(-away / (2 * 0.15**2)) * np.exp(-((frame - FRAMES / 2) ** 2) / (2 * 6**2))
    return heat.astype(np.float32)


def flat(rows: int, columns: int) -> Maps:
    return np.ones((FRAMES, rows, columns), np.float32)


BLIND = {"Central blob (blind)": blob, "Flat (blind)": flat}


def blind_gaze(rows: int, columns: int) -> Gaze:
    return Gaze(np.stack([draw(rows, columns) for draw in BLIND.values()]))
