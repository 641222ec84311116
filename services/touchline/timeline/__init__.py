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
    shot_index_at,
)
from touchline.timeline.reel import Reel, Segment
from touchline.timeline.span import Span, clock

__all__ = [
    "CURVE_RATE",
    "GLIMPSE_SECONDS",
    "Camera",
    "Event",
    "Reel",
    "Replay",
    "Segment",
    "Shot",
    "Span",
    "Timeline",
    "Transition",
    "clock",
    "shot_index_at",
]
