"""The broadcaster's logo wipe."""

from functools import cache

import numpy as np

from touchline.demo.paint import (
    GOLD,
    NAVY,
    WHITE,
    Picture,
    Sprite,
    disc,
    filled,
    label,
    polygon,
    strokes,
)
from touchline.demo.script import HEIGHT, WIDTH

_WIPE_BANDS = [(GOLD, 560), ((40, 90, 220), 520), (NAVY, 450)]  # with their half widths
_WIPE_SLANT = 70


def paint_wipe(picture: Picture, share: float) -> None:
    """Sweep the logo across. Halfway through it lingers, and hides the whole picture."""
    offset = 2 * share - 1
    middle = WIDTH / 2 + 950 * (0.25 * offset + 0.75 * offset**3)
    for colour, half_width in _WIPE_BANDS:
        left, right = middle - half_width, middle + half_width
        top = [(left + _WIPE_SLANT, 0), (right + _WIPE_SLANT, 0)]
        polygon(
            picture, [*top, (right - _WIPE_SLANT, HEIGHT), (left - _WIPE_SLANT, HEIGHT)], colour
        )
    _logo().paste(picture, middle, HEIGHT / 2)


@cache
def _logo() -> Sprite:
    """A ball above the broadcaster's name."""
    logo, centre = filled(360, 260, (*NAVY, 255)), np.array([180, 92])
    gold, white, navy = ((*colour, 255) for colour in (GOLD, WHITE, NAVY))
    angles = np.linspace(0, 2 * np.pi, 5, endpoint=False)
    spokes = np.column_stack([np.sin(angles), -np.cos(angles)])
    disc(logo, centre, 74, white)
    polygon(logo, centre + 27 * spokes, navy)
    for spoke in spokes:
        strokes(logo, [[centre, centre + 60 * spoke]], navy, 3)
        polygon(logo, centre + 72 * spoke - 24 * spokes, navy)
    around = np.linspace(0, 2 * np.pi, 90)
    strokes(logo, [centre + 80 * np.column_stack([np.sin(around), np.cos(around)])], gold, 7)
    label(logo, "TOUCHLINE", (180, 212), 38, white)
    strokes(logo, [[(70, 248), (290, 248)]], gold, 4)
    return Sprite.of(logo)
