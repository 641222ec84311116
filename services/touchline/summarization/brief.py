"""What an editor asks of a reel."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from touchline.errors import InvalidArgumentError
from touchline.timeline import Kind, MatchTime

SHORTEST_SECONDS = 1
MOST_WEIGHT = 100
MOST_WISHES = 1000


@dataclass(frozen=True)
class Mark:
    """A place in a video. With no end, it means the incident that is there."""

    part: int
    start: float
    end: float | None = None


@dataclass(frozen=True)
class Minute:
    """A minute of the match, which means the incident that is in it."""

    start: MatchTime


Moment = Mark | Minute


@dataclass(frozen=True)
class Brief:
    length: float | None = None
    """None lets the match decide."""
    teams: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    weights: Mapping[Kind, float] = field(default_factory=dict)
    pins: tuple[Moment, ...] = ()
    excludes: tuple[Moment, ...] = ()

    def __post_init__(self) -> None:
        if self.length is not None and not SHORTEST_SECONDS <= self.length < math.inf:
            raise InvalidArgumentError(
                f"The length is {self.length:g}; give {SHORTEST_SECONDS} second or more, or none "
                "at all."
            )
        for kind, weight in self.weights.items():
            if not 0 <= weight <= MOST_WEIGHT:
                raise InvalidArgumentError(
                    f"The weight of {kind} is {weight:g}; give one from 0 to {MOST_WEIGHT}."
                )
        wishes = len(self.teams) + len(self.players) + len(self.pins) + len(self.excludes)
        if wishes > MOST_WISHES:
            raise InvalidArgumentError(
                f"There are {wishes} teams, players and moments; the limit is {MOST_WISHES}."
            )

    def weight(self, kind: Kind) -> float:
        return self.weights.get(kind, self.weights.get(kind.family, 1))
