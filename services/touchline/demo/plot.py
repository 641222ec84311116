"""What happens in a drawn match."""

import random
from dataclasses import dataclass
from typing import Self

from touchline.timeline import Kind, MatchTime

HOME, AWAY = 0, 1

_IN_THE_72ND_MINUTE = MatchTime(2, 26 * 60 + 8)


@dataclass(frozen=True)
class Attack:
    team: int
    outcome: Kind = Kind.GOAL
    """`GOAL`, `DISALLOWED_GOAL`, or `SHOT` for a near miss."""


@dataclass(frozen=True)
class NewPeriod:
    """A break with no scoreboard, and then the start of a period."""

    period: int


@dataclass(frozen=True)
class Plot:
    beats: tuple[Attack | NewPeriod, ...] = (Attack(AWAY, Kind.SHOT), Attack(HOME))
    joined_at: MatchTime = _IN_THE_72ND_MINUTE
    """When the video starts, unless it starts with a kick-off."""
    score: tuple[int, int] = (0, 0)
    """As the video starts."""

    @classmethod
    def varied(cls, seed: int) -> Self:
        """A goal and one other attack: in mid-half, from the kick-off, or around half-time."""
        chance = random.Random(f"plot {seed}")
        outcomes = [Kind.GOAL, chance.choice([Kind.GOAL, Kind.SHOT, *[Kind.DISALLOWED_GOAL] * 2])]
        first, second = (Attack(chance.choice([HOME, AWAY]), o) for o in chance.sample(outcomes, 2))
        score = chance.randrange(4), chance.randrange(4)
        mid_half = MatchTime(chance.choice([1, 2]), chance.randrange(5 * 60, 45 * 60))
        return chance.choice(
            [
                *[cls((first, second), mid_half, score)] * 3,
                cls((NewPeriod(1), first, second)),
                cls((first, NewPeriod(2), second), MatchTime(1, 44 * 60 + 40), score),
            ]
        )
