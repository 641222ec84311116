"""Finds each clip's pictures: its own file, or the SoccerNet half that it is cut from."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from touchline.errors import NotFoundError
from touchline.evaluation.soccerhigh.offsets import TRUE_OFFSETS, read_true_trims
from touchline.media.source import Folder, is_video_name
from touchline.timeline import Span

CLIP_SECONDS = 30
SLACK_SECONDS = 1
"""Lengths this close are the same."""

_MOMENT = re.compile(r"([12])_(\d{1,3})_(\d\d)")
_HALF = re.compile(r"([12])(?:_(\d{1,4})p?|_(HQ))?")


class Cut(NamedTuple):
    path: str
    span: Span | None = None
    """None if the file is the clip."""
    offsets: str | None = None
    """The file that gave the kick-off, if the half is untrimmed."""

    @property
    def files(self) -> list[str]:
        return [self.path, self.offsets] if self.offsets else [self.path]


def find_cuts(folder: Folder, videos: Sequence[str]) -> dict[str, Cut]:
    """For those of `videos` that are there. A match's name tells it apart, wherever it lies."""
    matches = defaultdict[str, list[PurePosixPath]](list)
    for path in map(PurePosixPath, sorted(filter(is_video_name, folder))):
        matches[path.parent.name].append(path)
    cuts = {}
    for video in videos:
        clip = PurePosixPath(video)
        files = matches[clip.parent.name]
        if own := [file for file in files if file.stem == clip.stem]:
            cuts[video] = Cut(str(own[0]))
        elif cut := _from_half(folder, clip.stem, files):
            cuts[video] = cut
    if not cuts:
        raise NotFoundError(
            f"The data has none of the clips, such as {videos[0][:200]}, nor SoccerNet's halves of "
            "their matches (1_720p.mkv, 2_720p.mkv); add the videos, or score saved maps."
        )
    return cuts


def _from_half(folder: Folder, name: str, files: Sequence[PurePosixPath]) -> Cut | None:
    """A clip's name gives its half, and the minute and second of its middle, from kick-off."""
    if not (moment := _MOMENT.fullmatch(name)):
        return None
    half, minutes, seconds = map(int, moment.groups())
    start = max(60 * minutes + seconds - CLIP_SECONDS / 2, 0)
    kinds = {file: m for file in files if (m := _HALF.fullmatch(file.stem)) and int(m[1]) == half}
    if trimmed := {file: int(kind[2] or 0) for file, kind in kinds.items() if not kind[3]}:
        sharpest = max(trimmed, key=trimmed.__getitem__)
        return Cut(str(sharpest), Span(start, start + CLIP_SECONDS))
    for untrimmed in kinds:
        if (offsets := str(untrimmed.with_name(TRUE_OFFSETS))) in folder:
            start += read_true_trims(folder[offsets])[half].start
            return Cut(str(untrimmed), Span(start, start + CLIP_SECONDS), offsets)
    return None
