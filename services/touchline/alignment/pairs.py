"""Tells, from the names in a folder, which reel was cut from which match."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from touchline.errors import InvalidArgumentError
from touchline.media.source import is_video_name

_REEL_WORDS = {"reel", "highlight", "highlights", "summary"}
_FEED_WORDS = {"events", "feed", "lineup", "lineups", "labels"}
_FEED_SUFFIXES = {".csv", ".tsv", ".json", ".xml"}
_LAYOUT = "put each match's videos in a folder with its reel, named such as reel.mp4"


@dataclass(frozen=True)
class Pair:
    reel: str
    parts: tuple[str, ...]
    feed: tuple[str, ...]

    @property
    def files(self) -> tuple[str, ...]:
        return (self.reel, *self.parts, *self.feed)


def pair_reels(paths: Iterable[str]) -> list[Pair]:
    """A folder holds one match, or several whose files start as their reels do."""
    folders = defaultdict(list)
    for path in sorted(paths, key=_in_playing_order):
        folders[PurePosixPath(path).parent].append(path)
    pairs = [pair for files in folders.values() for pair in _pairs_among(files)]
    if not pairs:
        raise InvalidArgumentError(f"The folder holds no videos; {_LAYOUT}.")
    return pairs


def _pairs_among(files: list[str]) -> list[Pair]:
    videos = [path for path in files if is_video_name(path)]
    reels = [path for path in videos if _REEL_WORDS & {*_words(path)}]
    titles = {reel: [word for word in _words(reel) if word not in _REEL_WORDS] for reel in reels}

    def fits(reel: str, path: str) -> bool:
        return _words(path)[: len(titles[reel])] == titles[reel]

    if len(reels) == 1 and not any(fits(reels[0], path) for path in videos if path not in titles):
        titles[reels[0]] = []  # its name says nothing of its match, so the folder does

    def reel_of(path: str) -> str | None:
        fitting = (reel for reel in reels if fits(reel, path))
        return max(fitting, key=lambda reel: len(titles[reel]), default=None)

    owners = {path: reel_of(path) for path in files if path not in titles}
    for video in videos:
        if video not in titles and owners[video] is None:
            raise InvalidArgumentError(f"{video} has no reel; {_LAYOUT}.")
    pairs = []
    for reel in reels:
        own = [path for path, owner in owners.items() if owner == reel]
        if not (parts := tuple(filter(is_video_name, own))):
            raise InvalidArgumentError(f"{reel} has no match beside it; {_LAYOUT}.")
        pairs.append(Pair(reel, parts, tuple(filter(_is_feed, own))))
    return pairs


def _is_feed(path: str) -> bool:
    words, suffix = {*_words(path)}, PurePosixPath(path).suffix.lower()
    return suffix in _FEED_SUFFIXES and bool(words & _FEED_WORDS) and "cameras" not in words


def _words(path: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", PurePosixPath(path).stem.casefold())


def _in_playing_order(path: str) -> list[str]:
    """Part 10 comes after part 2."""
    return [
        str(PurePosixPath(path).parent),
        *(w.zfill(12) if w.isdigit() else w for w in _words(path)),
    ]
