"""The official layout: a list of games for each split, and a folder for each game."""

from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum

from touchline.errors import InvalidArgumentError, NotFoundError
from touchline.evaluation.files import read_text
from touchline.evaluation.soccerhigh.cameras import marks_every_cut, read_endings
from touchline.evaluation.soccerhigh.games import HALVES, Game, Half
from touchline.evaluation.soccerhigh.offsets import (
    FITTED_OFFSETS,
    TRUE_OFFSETS,
    Survey,
    read_surveys,
    read_true_trims,
)
from touchline.evaluation.soccerhigh.recordings import feature_paths, video_paths
from touchline.evaluation.soccerhigh.truth import read_truth
from touchline.media.source import Folder, Source

CAMERA_LABELS = "Labels-cameras.json"
EVENT_LABELS = "Labels-v2.json"

_VALIDATION = ("validation", "valid", "val")
_SPLITS = ("train", *_VALIDATION, "test")


class Inputs(StrEnum):
    """What a style may see."""

    VIDEO = "video"
    FEATURES = "features"
    EVENTS_AND_CAMERAS = "events+cameras"
    CAMERAS = "cameras"


def is_soccerhigh(folder: Folder) -> bool:
    listed = any(f"{split}.txt" in folder for split in _SPLITS)
    return listed and any(path.endswith("/1_intervals.srt") for path in folder)


def read_split(folder: Folder, split: str) -> list[Game]:
    surveys = read_surveys(folder, _game_names(folder, split))
    return [_game(folder, name, survey) for name, survey in surveys.items()]


def files_needed(
    folder: Folder, split: str, inputs: Inputs | None, backbone: str = ""
) -> list[str]:
    """All that an evaluation reads. With no inputs, all that scoring predictions does."""
    names = _game_names(folder, split)
    truth = [_truth_path(name, number) for name in names for number in HALVES]
    unsurveyed = [name for name, s in read_surveys(folder, names).items() if s.fully_cut is None]
    helpful = [
        FITTED_OFFSETS,
        *(f"{name}/{TRUE_OFFSETS}" for name in names),
        *(f"{name}/{CAMERA_LABELS}" for name in unsurveyed),
    ]
    seen = input_paths(folder, names, inputs, backbone) if inputs else {}
    for path in truth:
        required(folder, path)
    paths = [
        _list_path(folder, split),
        *truth,
        *(path for path in helpful if path in folder),
        *(path for own in seen.values() for path in own),
    ]
    return list(dict.fromkeys(paths))


def default_inputs(folder: Folder, split: str) -> Inputs:
    """The fullest that the folder holds, for every game, for a style that reads timelines."""
    names = _game_names(folder, split)
    for inputs in (Inputs.VIDEO, Inputs.EVENTS_AND_CAMERAS, Inputs.CAMERAS):
        with suppress(NotFoundError):
            input_paths(folder, names, inputs)
            return inputs
    raise NotFoundError(
        f"Not every {split} game has videos (1_HQ.mkv, 2_HQ.mkv) or {CAMERA_LABELS}; "
        "add them from SoccerNet, or score a file of predictions."
    )


def input_paths(
    folder: Folder, names: Sequence[str], inputs: Inputs, backbone: str = ""
) -> dict[str, list[str]]:
    """For each game: a video or features for each half, or else its cameras and its events."""
    if inputs == Inputs.VIDEO:
        return video_paths(folder, names)
    if inputs == Inputs.FEATURES:
        return feature_paths(folder, names, backbone)
    labels = [CAMERA_LABELS] if inputs == Inputs.CAMERAS else [CAMERA_LABELS, EVENT_LABELS]
    paths = {name: [f"{name}/{label}" for label in labels] for name in names}
    if missing := [path for own in paths.values() for path in own if path not in folder]:
        raise NotFoundError(
            f"The data has no {missing[0]}; add SoccerNet's labels, or choose other inputs."
        )
    return paths


def required(folder: Folder, path: str) -> Source:
    if path not in folder:
        raise NotFoundError(f"The data has no {path}; add it, or take that game off the list.")
    return folder[path]


def _list_path(folder: Folder, split: str) -> str:
    spellings = (split, *_VALIDATION) if split in _VALIDATION else (split,)
    for spelling in spellings:
        if f"{spelling}.txt" in folder:
            return f"{spelling}.txt"
    if present := [name for name in _SPLITS if f"{name}.txt" in folder]:
        raise NotFoundError(f"The data has no {split}.txt; choose {' or '.join(present)}.")
    raise NotFoundError(
        f"The data has no {split}.txt; give the folder that holds SoccerHigh's lists of games."
    )


def _game_names(folder: Folder, split: str) -> list[str]:
    path = _list_path(folder, split)
    lines = (line.replace("\\", "/").strip(" \t/") for line in read_text(folder[path]).splitlines())
    if names := list(dict.fromkeys(filter(None, lines))):
        return names
    raise InvalidArgumentError(f"{path} is empty; list one league/season/game folder on each line.")


def _truth_path(name: str, half: int) -> str:
    return f"{name}/{half}_intervals.srt"


def _game(folder: Folder, name: str, survey: Survey) -> Game:
    offsets, cameras = f"{name}/{TRUE_OFFSETS}", f"{name}/{CAMERA_LABELS}"
    trims = read_true_trims(folder[offsets]) if offsets in folder else survey.trims
    halves = tuple(
        Half(
            number,
            read_truth(required(folder, _truth_path(name, number))),
            survey.frames.get(number),
            trims.get(number),
        )
        for number in HALVES
    )
    fully_cut = survey.fully_cut
    if fully_cut is None and cameras in folder:
        fully_cut = all(map(marks_every_cut, read_endings(folder[cameras]).values()))
    return Game(name, halves, bool(fully_cut))
