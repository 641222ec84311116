"""Where each trimmed half lies in its untrimmed one: SoccerNet's word, or else a fitted guess."""

import configparser
from collections.abc import Mapping
from dataclasses import dataclass, field

from touchline.errors import InvalidArgumentError
from touchline.evaluation.files import expecting, read_json, read_text
from touchline.evaluation.soccerhigh.games import FRAME_RATE, HALVES, MAX_SECONDS, Trim
from touchline.media.source import Folder, Source

TRUE_OFFSETS = "video.ini"
FITTED_OFFSETS = "halves.json"


@dataclass(frozen=True)
class Survey:
    """What `halves.json` says of one game, by half. The official layout has no such file."""

    frames: Mapping[int, int] = field(default_factory=dict)
    trims: Mapping[int, Trim] = field(default_factory=dict)
    fully_cut: bool | None = None


def read_surveys(folder: Folder, games: list[str]) -> dict[str, Survey]:
    surveys = dict.fromkeys(games, Survey())
    if FITTED_OFFSETS not in folder:
        return surveys
    source = folder[FITTED_OFFSETS]
    entries = read_json(source)
    for game in games:
        with expecting(f"the lengths and kick-offs of {game}", source.name):
            if entry := entries.get(game):
                halves = {number: entry[str(number)] for number in HALVES}
                surveys[game] = Survey(
                    {
                        n: int(_seconds(h["frames_2fps"] / FRAME_RATE) * FRAME_RATE)
                        for n, h in halves.items()
                    },
                    {
                        n: _trim(h["kickoff_s"], h["trimmed_seconds"], True)
                        for n, h in halves.items()
                    },
                    entry.get("fully_cut"),
                )
    return surveys


def read_true_trims(source: Source) -> dict[int, Trim]:
    """A `video.ini` has a section for each untrimmed video, such as `[1_HQ.mkv]`."""
    parser = configparser.ConfigParser(interpolation=None)
    try:
        parser.read_string(read_text(source))
    except configparser.Error:
        raise InvalidArgumentError(
            f"{source.name} is not an INI file; restore it from the original."
        ) from None
    sections = {name.partition("_")[0]: parser[name] for name in parser.sections()}
    with expecting("start_time_second and duration_second for both halves", source.name):
        halves = {number: sections[str(number)] for number in HALVES}
        return {n: _trim(h["start_time_second"], h["duration_second"]) for n, h in halves.items()}


def _trim(start: str | float, duration: str | float, fitted: bool = False) -> Trim:
    return Trim(_seconds(start), _seconds(start) + _seconds(duration), fitted)


def _seconds(value: str | float) -> float:
    if not 0 <= float(value) <= MAX_SECONDS:
        raise ValueError(value)
    return float(value)
