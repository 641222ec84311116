"""The labelled clips and stills, what counts as right for each, and which part each is in."""

import re
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from fitting.footage import FOOTAGE

_FOULS = ("foul with no card", "foul lead to penalty")

# Files, the class that they are scored in, and the labels that are right for them.
_SETS = [
    ("soccernet_v1_gifs/card/*", "card", ("yellow card", "second yellow card", "red card")),
    ("stills_events/yellow_card/*", "card", ("yellow card", "second yellow card")),
    ("stills_events/red_card/*", "card", ("red card", "second yellow card")),
    ("soccernet_v1_gifs/substitution/*", "substitution", ("substitution",)),
    ("soccernet_v1_gifs/goal/*", "goal", ("goal",)),
    ("stills_events/goal/*", "goal", ("goal",)),
    ("event_clips/goal/*", "goal", ("goal",)),
    ("event_clips/celebration/*", "goal", ("goal", "end of half game")),
    ("amateur/gol*", "goal", ("goal",)),
    ("event_clips/foul/*", "foul", _FOULS),
    ("fouls_multiview/*/*.mp4", "foul", _FOULS),
    ("stills_events/foul/*", "foul", _FOULS),
    ("stills_events/penalty/*", "penalty", ("penalty",)),
    ("event_clips/penalty/*", "penalty", ("penalty",)),
    ("amateur/penalty*", "penalty", ("penalty",)),
    ("stills_events/corner/*", "corner", ("corner", "lead to corner")),
    ("stills_events/free_kick/*", "free kick", ("free kick",)),
    ("stills_events/kick_off/*", "kick-off", ("start of half game",)),
    ("stills_events/save/*", "save", ("saved by goal-keeper",)),
    ("stills_events/shot/*", "shot", ("shot off target", "saved by goal-keeper")),
    ("stills_events/block/*", "block", ("clearance",)),
]


class Part(StrEnum):
    CHOICE = "choice"
    """Prompts and settings are chosen on this."""
    REPORT = "report"


@dataclass(frozen=True)
class Labelled:
    path: Path
    event: str
    accepted: tuple[str, ...]
    part: Part


def labelled_footage() -> list[Labelled]:
    """In numerical order, the first half of each set's incidents is for choice."""
    found = []
    for pattern, event, accepted in _SETS:
        paths = sorted(FOOTAGE.glob(pattern))
        incidents = sorted({_incident(path) for path in paths})
        for path in paths:
            early = incidents.index(_incident(path)) < len(incidents) // 2
            found.append(Labelled(path, event, accepted, Part.CHOICE if early else Part.REPORT))
    return found


def _incident(path: Path) -> tuple[int, str]:
    """Files whose first number is the same show one foul or one shoot-out."""
    number = re.search(r"\d+", f"{path.parent.name}/{path.stem}")
    return (int(number[0]), "") if number else (0, path.name)
