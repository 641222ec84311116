"""A broadcast once its shots are understood: what incidents are found from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from touchline.analysis.arrays import Floats
from touchline.analysis.play import mark_play
from touchline.analysis.replays import Signs
from touchline.timeline import Shot


@dataclass(frozen=True)
class Reading:
    shots: Sequence[Shot]
    signs: Sequence[Signs]
    crowd: Floats
    motion: Floats

    @cached_property
    def play(self) -> list[bool]:
        return mark_play(self.shots, self.signs, self.crowd)
