"""What the match's scoreboard shows in one frame."""

from dataclasses import dataclass

from touchline.timeline import PERIOD_MINUTES

Goals = tuple[int, int]
"""Home and away."""

FULL_TIMES = {int(60 * minutes.end) for minutes in PERIOD_MINUTES.values()}
"""Where a clock may stand still, in added time or before the next kick-off."""

CLOCK_SLACK = 1.15
"""Seconds by which two frames may differ on when the clock was at zero, since it shows no parts."""


@dataclass(frozen=True)
class Reading:
    time: float
    goals: Goals | None
    clock: int | None
    """In seconds."""
    half: int | None = None
    """Where the board names it."""
    in_added_time: bool = False
    """Whether the board says so."""

    @property
    def zero(self) -> float | None:
        """When in the video the clock was at 0:00, if it has run ever since."""
        return None if self.clock is None else self.time - self.clock - 0.5

    def in_step_with(self, zero: float, slack: float = CLOCK_SLACK) -> bool:
        return self.zero is not None and abs(self.zero - zero) <= slack
