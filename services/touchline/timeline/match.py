"""The match behind the pictures: its clock and its score."""

from dataclasses import dataclass

from touchline.timeline.span import Span

PERIOD_MINUTES = {1: Span(0, 45), 2: Span(45, 90), 3: Span(90, 105), 4: Span(105, 120)}
"""What the clock shows during each period, before added time."""

SIDES = ("home", "away")


@dataclass(frozen=True, order=True)
class MatchTime:
    period: int
    seconds: float
    """Since that period's kick-off."""

    @property
    def minute(self) -> str:
        """As a report gives it: 0:30 is in 1', and 46:10 of the first half is in 45+2'."""
        regular = PERIOD_MINUTES[self.period]
        minute = int(regular.start + self.seconds // 60 + 1)
        added = minute - int(regular.end)
        return f"{regular.end}+{added}'" if added > 0 else f"{minute}'"


@dataclass(frozen=True)
class Period(Span):
    """A stretch of video that shows one period unbroken. An edited video has several for each."""

    number: int
    kick_off: float
    """When, in this video's seconds, the period began. Negative if the video joins it later."""


@dataclass(frozen=True)
class Score(Span):
    """A score, from when the scoreboard was first seen to show it until it was last seen to."""

    home: int
    away: int


@dataclass(frozen=True)
class KickOff:
    """Where a user says that a period begins."""

    period: int
    part: int
    time: float
