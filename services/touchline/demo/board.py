"""How a broadcaster's scoreboard looks and behaves."""

import random
from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from touchline.demo.paint import GOLD, NAVY, WHITE, Colour

Paint = tuple[Colour, Colour]
"""A ground, and the ink on it."""

_BLACK, _PLUM, _TEAL, _RED = (16, 16, 18), (56, 4, 62), (0, 226, 196), (196, 24, 36)
_PALETTES = [
    ((WHITE, NAVY), (NAVY, WHITE), (GOLD, NAVY)),
    ((_BLACK, WHITE), (_BLACK, WHITE), (_BLACK, GOLD)),
    ((WHITE, _PLUM), (WHITE, _PLUM), (_PLUM, WHITE)),
    ((_RED, WHITE), ((214, 216, 222), _BLACK), ((24, 70, 170), WHITE)),
    ((_BLACK, _TEAL), ((48, 52, 60), WHITE), (_TEAL, _BLACK)),
    ((WHITE, _BLACK), (WHITE, _BLACK), (WHITE, _BLACK)),
]


class Layout(Enum):
    SCORE_BETWEEN = auto()
    SCORE_AFTER = auto()
    EACH_BESIDE_ITS_TEAM = auto()
    STACKED = auto()


class ClockSide(Enum):
    LEFT = auto()
    RIGHT = auto()
    BELOW = auto()


@dataclass(frozen=True)
class Board:
    place: tuple[float, float] = (0, 0)
    """Across and down the screen, from 0 to 1."""
    layout: Layout = Layout.SCORE_BETWEEN
    clock_side: ClockSide = ClockSide.LEFT
    separator: str = " - "
    """Between the two numbers. With none, each has a box of its own."""
    full_names: bool = False
    colours: tuple[Paint, Paint, Paint] = _PALETTES[0]
    """Of the clock, the teams and the score."""
    size: float = 1.0
    clock_stops: bool = False
    """At the end of a period's minutes, when a second clock counts the added time."""
    in_replays: bool = False
    in_reactions: bool = True
    lag: float = 3.0
    """Seconds from a goal until the score changes."""

    @classmethod
    def varied(cls, seed: int) -> Self:
        chance = random.Random(f"board {seed}")
        return cls(
            place=chance.choice([(0, 0), (0, 0), (1, 0), (0.5, 0), (0, 1), (0.5, 1), (1, 1)]),
            layout=chance.choice([Layout.SCORE_BETWEEN, *Layout]),
            clock_side=chance.choice(list(ClockSide)),
            separator=chance.choice([" - ", "-", " : ", ""]),
            full_names=chance.random() < 0.25,
            colours=chance.choice(_PALETTES),
            size=chance.choice([0.8, 0.9, 1.0, 1.15, 1.3]),
            clock_stops=chance.random() < 0.4,
            in_replays=chance.random() < 0.3,
            in_reactions=chance.random() < 0.6,
            lag=chance.choice([1.0, 3.0, 8.0, 15.0, 30.0]),
        )
