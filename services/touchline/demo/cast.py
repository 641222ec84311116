"""The two invented clubs, and what everyone in the ground looks like."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from touchline.demo.paint import GOLD, NAVY, WHITE, Colour

Option = TypeVar("Option")


@dataclass(frozen=True)
class Kit:
    shirt: Colour
    shorts: Colour
    trim: Colour
    sponsor: str = ""


@dataclass(frozen=True)
class Club:
    name: str
    code: str
    kit: Kit
    keeper: Kit


@dataclass(frozen=True)
class Person:
    kit: Kit
    skin: Colour
    hair: Colour


CLUBS = (
    Club("RIVERMOUTH", "RVM", Kit((208, 28, 40), WHITE, WHITE, "ORVANA"), Kit(GOLD, GOLD, NAVY)),
    Club(
        "ELMWOOD", "ELW", Kit(WHITE, NAVY, (30, 80, 190), "KELVIX"), Kit((250, 110, 30), NAVY, NAVY)
    ),
)
_REFEREE = Kit((24, 24, 28), (24, 24, 28), GOLD)
_SKINS = [(232, 184, 152), (218, 162, 126), (190, 134, 96), (140, 94, 66), (104, 68, 48)]
_HAIR = [(26, 20, 18), (44, 30, 22), (78, 52, 30), (30, 26, 26), (140, 104, 58)]
_COATS = [
    *[CLUBS[0].kit.shirt, (160, 26, 36), (32, 34, 42)] * 2,
    *[WHITE, (40, 56, 96), (104, 108, 116), (70, 110, 160), (176, 164, 140)],
]


def dressed_in(kit: Kit, chance: np.random.Generator) -> Person:
    return Person(kit, _pick(_SKINS, chance), _pick(_HAIR, chance))


def line_up(chance: np.random.Generator) -> list[Person]:
    """Everyone on the pitch, in the order of `Play.players`."""
    kits = [kit for club in CLUBS for kit in [club.keeper, *[club.kit] * 10]]
    return [dressed_in(kit, chance) for kit in [*kits, _REFEREE]]


def spectator(chance: np.random.Generator) -> Person:
    return dressed_in(Kit(_pick(_COATS, chance), NAVY, _pick(_COATS, chance)), chance)


def _pick(options: list[Option], chance: np.random.Generator) -> Option:
    return options[chance.integers(len(options))]
