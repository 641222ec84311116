"""SoccerNet's `Labels-cameras.json`, less what a viewer could not see, such as replay links."""

from collections.abc import Sequence
from typing import NamedTuple

from touchline.evaluation.files import expecting, read_json
from touchline.evaluation.soccerhigh.games import HALVES
from touchline.media.source import Source
from touchline.timeline import Camera, Transition

_FULLY_CUT_ENDINGS = 165  # in a half; the other games mark little but their replays

_CAMERAS = {
    "Main camera center": Camera.WIDE,
    "Main camera left": Camera.WIDE,
    "Main camera right": Camera.WIDE,
    "Spider camera": Camera.WIDE,
    "Close-up player or field referee": Camera.CLOSE_UP,
    "Close-up side staff": Camera.OFF_FIELD,
    "Public": Camera.OFF_FIELD,
    "Other": Camera.OFF_FIELD,
}
_TRANSITIONS = {"logo": Transition.WIPE, "smooth": Transition.DISSOLVE}
# `other` is a replay of nothing that has an event label. On screen the two are alike.
_REPLAYS = ("replay", "other")


class Ending(NamedTuple):
    """A shot, which the labels describe at its end."""

    time: float
    """Seconds into the trimmed half."""
    camera: Camera
    replay: bool
    left_by: Transition


def read_endings(source: Source) -> dict[int, list[Ending]]:
    """For each half, in time order."""
    with expecting("a list of annotations", source.name):
        entries = list(read_json(source)["annotations"])
    halves: dict[int, list[Ending]] = {number: [] for number in HALVES}
    for number, entry in enumerate(entries, 1):
        with expecting("a half, a position and a label", f"Annotation {number} of {source.name}"):
            half = int(entry["gameTime"].partition("-")[0])
            halves.setdefault(half, []).append(_ending(entry))
    return {number: sorted(halves[number]) for number in HALVES}


def marks_every_cut(endings: Sequence[Ending]) -> bool:
    return len(endings) >= _FULLY_CUT_ENDINGS


def _ending(entry: dict[str, str]) -> Ending:
    return Ending(
        int(entry["position"]) / 1000,
        _CAMERAS.get(entry["label"], Camera.MEDIUM),
        entry.get("replay") in _REPLAYS,
        _TRANSITIONS.get(entry.get("change_type", ""), Transition.CUT),
    )
