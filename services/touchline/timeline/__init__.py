"""The product's vocabulary: pure types, with no I/O and no third-party imports."""

from touchline.timeline.broadcast import (
    CURVE_RATE,
    Camera,
    Event,
    Replay,
    Shot,
    Timeline,
    Transition,
)
from touchline.timeline.reel import Reel, Segment
from touchline.timeline.span import Span, clock

__all__ = [
    "CURVE_RATE",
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
]
