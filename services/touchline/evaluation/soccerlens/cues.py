"""The benchmark's clips, and the boxes that were drawn on their frames."""

from dataclasses import dataclass
from typing import NamedTuple

FRAMES = 30
"""Of a clip: the middle one of each second."""
TIERS = ("P", "P+S", "P+S+C")
"""Primary cues, then with the secondary ones, then with the common ones too."""


class Cue(NamedTuple):
    """A box, with its edges as shares of the picture, from 0 up."""

    frame: int
    tier: int
    """The first of `TIERS` that counts it."""
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class AnnotatedClip:
    id: str
    """`video`, with `#variant` after it where one video shows two events."""
    video: str
    """`league_season/match/half_minute_second.mp4`."""
    label: str
    cues: tuple[Cue, ...]
