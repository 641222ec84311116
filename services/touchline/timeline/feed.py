"""What a data provider or a logger says happened."""

from dataclasses import dataclass

from touchline.timeline.kinds import Kind
from touchline.timeline.match import MatchTime

_THOROUGH_EVENTS = 60


@dataclass(frozen=True)
class FeedEvent:
    time: MatchTime
    kind: Kind
    team: str = ""
    """A name, or `home` or `away`. For an own goal, the team that gains it."""
    player: str = ""
    doubt: float = 0.0
    """It happened up to this many seconds after `time`: 60 when only the minute is given."""
    place: str = ""
    """Where the feed has it, for messages, such as `row 7`."""
    otherwise: MatchTime | None = None
    """What else the time may mean, for the video to settle: 47:13 is in either half."""
    likely: bool = False
    """Whether `time` stands if the video does not settle it."""


@dataclass(frozen=True)
class Feed:
    name: str
    events: tuple[FeedEvent, ...]
    teams: tuple[str, ...] = ()
    """Home and away, where the feed says which is which."""
    warnings: tuple[str, ...] = ()

    @property
    def thorough(self) -> bool:
        """Whether it logs all the play, so that what it lacks did not happen."""
        return len(self.events) >= _THOROUGH_EVENTS
