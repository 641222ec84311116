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
_FEED_ALONE = _FEED_WORDS | {"match", "v", "2"}  # SoccerNet's is Labels-v2.json
_FEED_SUFFIXES = {".csv", ".tsv", ".json", ".xml"}
_ORDINALS = {
    word: str(number)
    for words in (("one", "two", "three", "four"), ("first", "second", "third", "fourth"))
    for number, word in enumerate(words, 1)
}
_LATE_WORDS = {"extra": 1, "extratime": 1, "et": 1, "penalties": 2, "pens": 2, "shootout": 2}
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
        if len(reels) == 1 and not is_video_name(path) and {*_words(path)} <= _FEED_ALONE:
            return reels[0]  # a plain events.csv can be of no other match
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
    """Part 10 comes after part 2, the fourth after the third, and extra time after them all."""
    words = [_ORDINALS.get(word, word) for word in _words(path)]
    return [
        str(PurePosixPath(path).parent),
        str(max((_LATE_WORDS.get(word, 0) for word in words), default=0)),
        *(word.zfill(12) if word.isdigit() else word for word in words),
    ]
