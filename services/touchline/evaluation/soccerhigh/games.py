"""The benchmark's games, and its clock: seconds into an untrimmed half, two frames a second."""

from dataclasses import dataclass
from math import floor
from typing import NamedTuple

from touchline.timeline import Span

FRAME_RATE = 2
HALVES = (1, 2)
MAX_SECONDS = 24 * 3600


class Frames(NamedTuple):
    """The protocol includes a shot's last frame; `stop` is the one after that."""

    start: int
    stop: int


def frames_between(first: float, last: float) -> Frames:
    return Frames(floor(first * FRAME_RATE), floor(last * FRAME_RATE) + 1)


@dataclass(frozen=True)
class Trim(Span):
    """The part of an untrimmed half that SoccerNet labelled. It starts at kick-off."""

    fitted: bool = False
    """Whether `start` was fitted to the truth, for want of SoccerNet's own."""


@dataclass(frozen=True)
class Half:
    number: int
    truth: tuple[Frames, ...]
    frames: int | None = None
    """The untrimmed length, where the data gives it."""
    trim: Trim | None = None

    @property
    def kept(self) -> list[Span]:
        """The truth in time order, with exclusive ends as in a reel."""
        return [Span(start / FRAME_RATE, stop / FRAME_RATE) for start, stop in sorted(self.truth)]


@dataclass(frozen=True)
class Game:
    name: str
    """Its folder: `league/season/game`."""
    halves: tuple[Half, ...]
    fully_cut: bool = False
    """Whether its camera labels mark every cut, and not just the replays."""

    @property
    def league(self) -> str:
        return self.name.partition("/")[0]
