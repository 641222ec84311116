"""The real OCR, on one picture of a board whose layout is known."""

import cv2
import numpy as np
import pytest

from touchline.analysis.board.layout import Layout
from touchline.analysis.board.reader import BoardReader
from touchline.analysis.board.text import Box
from touchline.demo.paint import NAVY, WHITE, filled, label


@pytest.mark.parametrize("narrowing", [0.7, 1])
@pytest.mark.parametrize("goals", [(7, 1), (0, 8), (6, 9), (2, 3), (4, 5)])
def test_scores_that_stand_apart_are_read_in_narrow_type_as_in_wide(goals, narrowing):
    drawn = filled(1200, 120, NAVY)
    for number, centre in zip(goals, (200, 1000), strict=True):
        label(drawn, str(number), (centre, 60), 44, WHITE)
    size = round(300 * narrowing), 30
    picture = cv2.GaussianBlur(
        cv2.resize(drawn[..., 1], size, interpolation=cv2.INTER_AREA), (0, 0), 1
    )
    home, away = (Box(x - 4.5, 9, x + 4.5, 21) for x in np.array([50, 250]) * narrowing)
    layout = Layout((), (), home, away, None, None, None, None, finds=1, is_legible=True)
    assert BoardReader(layout).read(0, picture).goals == goals
