"""Clips to judge explanations on: real ones, and open play with events spliced in."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from touchline.classification.classifier import Clip
from touchline.classification.clips import read_clip
from touchline.media.source import FileSource
from touchline.timeline import Span

Cut = tuple[str, Span | None]

REAL: tuple[Cut, ...] = (
    ("event_clips/goal/england_france_goal.mp4", None),
    ("event_clips/penalty/palace_arsenal_penalty.wmv", None),
    ("event_clips/foul/f1.mp4", None),
    ("continuous/usa_argentina_goal.mp4", Span(24, 54)),
    ("continuous/city_united_2min.mp4", Span(36, 66)),
    ("fouls_multiview/action_0/clip_1.mp4", None),
    ("continuous/madrid_barcelona_goal.mp4", Span(0, 30)),
    ("event_clips/celebration/england_france_after_goal.mp4", None),
    ("continuous/usa_argentina_goal.mp4", Span(0, 24)),
    ("event_clips/foul/f4.mp4", None),
    ("fouls_multiview/action_1/clip_2.mp4", None),
    ("fouls_multiview/action_2/clip_1.mp4", None),
)
EVENTS = {
    "foul with no card": "event_clips/foul/*",
    "yellow card": "soccernet_v1_gifs/card/*",
    "goal": "event_clips/celebration/*",
    "substitution": "soccernet_v1_gifs/substitution/*",
}
PLAY = "attacks_hd/*"


class Splice(NamedTuple):
    clip: Clip
    label: str
    frames: range


def real_clips(footage: Path, frames: int) -> Iterator[Clip]:
    return (_read(footage / name, frames, span) for name, span in REAL)


def splices(footage: Path, frames: int, seed: int) -> Iterator[Splice]:
    """Each also holds an event of another kind, so that finding whatever stands out is no use."""
    random, length, labels = np.random.default_rng(seed), max(1, frames // 5), list(EVENTS)

    def any_of(pattern: str, count: int) -> Clip:
        paths = sorted(footage.glob(pattern))
        return _read(paths[random.integers(len(paths))], count, None)

    while True:
        for label in labels:
            decoy = str(random.choice([other for other in labels if other != label]))
            play = any_of(PLAY, frames)
            start, elsewhere = length * random.choice(frames // length, 2, replace=False)
            play.pictures[start : start + length] = any_of(EVENTS[label], length).pictures
            play.pictures[elsewhere : elsewhere + length] = any_of(EVENTS[decoy], length).pictures
            yield Splice(play, label, range(start, start + length))


def _read(path: Path, frames: int, span: Span | None) -> Clip:
    return read_clip(FileSource(path, path.name), frames, span)
