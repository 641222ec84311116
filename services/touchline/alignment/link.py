"""How the reel's pictures map onto the match's, in space and in time."""

from dataclasses import dataclass
from typing import TypeVar

from touchline.alignment.framing import Framing
from touchline.analysis.arrays import Times

When = TypeVar("When", float, Times)


@dataclass(frozen=True)
class Link:
    framing: Framing
    reel_time: float
    match_time: float
    """The two times show the same picture."""
    speed: float
    """Seconds of the match in each second of the reel."""

    def in_match(self, time: When) -> When:
        return self.match_time + (time - self.reel_time) * self.speed

    def in_reel(self, time: When) -> When:
        return self.reel_time + (time - self.match_time) / self.speed
