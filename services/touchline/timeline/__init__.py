"""The product's vocabulary: pure types, with no I/O and no third-party imports."""

from touchline.timeline.broadcast import (
    CURVE_RATE,
    GLIMPSE_SECONDS,
    Camera,
    Event,
    Replay,
    Shot,
    Timeline,
    Transition,
    action_around,
    shot_index_at,
)
from touchline.timeline.feed import Feed, FeedEvent
from touchline.timeline.kinds import Kind
from touchline.timeline.match import PERIOD_MINUTES, SIDES, KickOff, MatchTime, Period, Score
from touchline.timeline.reel import Reel, Segment
from touchline.timeline.span import Span, clock

__all__ = [
    "CURVE_RATE",
    "GLIMPSE_SECONDS",
    "PERIOD_MINUTES",
    "SIDES",
    "Camera",
    "Event",
    "Feed",
    "FeedEvent",
    "KickOff",
    "Kind",
    "MatchTime",
    "Period",
    "Reel",
    "Replay",
    "Score",
    "Segment",
    "Shot",
    "Span",
    "Timeline",
    "Transition",
    "action_around",
    "clock",
    "shot_index_at",
]
