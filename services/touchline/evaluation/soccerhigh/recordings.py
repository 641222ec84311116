"""Finds each half's video, or its features, among a game's files."""

import re
from collections import defaultdict
from collections.abc import Sequence

from touchline.errors import InvalidArgumentError, NotFoundError
from touchline.evaluation.soccerhigh.games import HALVES
from touchline.media.source import Folder

_VIDEO = re.compile(r"(.+)/([12])((?:_[^/]*)?\.(?:mkv|mp4|mov|avi|ts|webm))", re.IGNORECASE)
_FEATURES = re.compile(r"(.+)/([12])_([^/]+)\.npy")


def video_paths(folder: Folder, names: Sequence[str]) -> dict[str, list[str]]:
    """SoccerNet's untrimmed `1_HQ.mkv` if it is there; else the sharpest, such as `1_720p.mkv`."""

    def preference(kind: str) -> tuple[bool, bool, int]:
        lines = re.search(r"(\d+)p", kind)
        return "HQ" in kind, kind.startswith("_HQ."), int(lines[1]) if lines else 0

    found = _by_half(folder, _VIDEO)
    for name in names:
        for half in HALVES:
            if not found[name, half]:
                raise NotFoundError(
                    f"The data has no {name}/{half}_HQ.mkv or other video of that half; "
                    "add SoccerNet's videos, or choose other inputs."
                )
    return {
        name: [found[name, half][max(found[name, half], key=preference)] for half in HALVES]
        for name in names
    }


def feature_paths(folder: Folder, names: Sequence[str], backbone: str) -> dict[str, list[str]]:
    """`backbone` is any part of the files' name that tells them from the other features."""
    found = _by_half(folder, _FEATURES)
    kinds = sorted({kind for name in names for half in HALVES for kind in found[name, half]})
    kind = _chosen(kinds, backbone)
    for name in names:
        for half in HALVES:
            if kind not in found[name, half]:
                raise NotFoundError(
                    f"The data has no {name}/{half}_{kind}.npy; add it, or choose other inputs."
                )
    return {name: [found[name, half][kind] for half in HALVES] for name in names}


def _chosen(kinds: Sequence[str], backbone: str) -> str:
    if not kinds:
        raise NotFoundError(
            "The games have no feature files (1_*.npy and 2_*.npy); add the authors', "
            "or choose other inputs."
        )
    word = backbone.casefold()
    # Whole words first, since the authors have both a Giant and a SmallFromGiant.
    matching = [kind for kind in kinds if f"_{word}_" in f"_{kind.casefold()}_"]
    matching = matching or [kind for kind in kinds if word in kind.casefold()]
    if backbone in kinds:
        return backbone
    if len(matching) == 1:
        return matching[0]
    fault = "several kinds of features" if matching else f"no {backbone} features"
    raise InvalidArgumentError(
        f"The games have {fault}; choose a backbone from {', '.join(matching or kinds)}."
    )


def _by_half(folder: Folder, pattern: re.Pattern[str]) -> dict[tuple[str, int], dict[str, str]]:
    """For each game and half, its files by the rest of their names."""
    found: dict[tuple[str, int], dict[str, str]] = defaultdict(dict)
    for match in filter(None, map(pattern.fullmatch, sorted(folder))):
        found[match[1], int(match[2])][match[3]] = match[0]
    return found
