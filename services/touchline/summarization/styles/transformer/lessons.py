"""What the network learns from, and what is held out to judge it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from touchline.errors import InvalidArgumentError
from touchline.summarization.style import Example
from touchline.summarization.styles.transformer.features import Features, features_of
from touchline.summarization.styles.transformer.intervals import (
    Floats,
    Heads,
    decode,
    frames_in,
    true_offsets,
)

_HOLD_OUT_ONE_IN = 5

Item = TypeVar("Item")


@dataclass(frozen=True)
class Lesson:
    """A video or a stretch of one. It is a view of the caller's features, never a copy."""

    features: Features
    offsets: Floats

    @property
    def kept(self) -> NDArray[np.bool_]:
        return self.offsets[:, 0] >= 0


def in_chunks(lessons: Sequence[Lesson], frames: int) -> list[Lesson]:
    return [
        Lesson(lesson.features[start : start + frames], lesson.offsets[start : start + frames])
        for lesson in lessons
        for start in range(0, len(lesson.features), frames)
    ]


def split(
    examples: Sequence[Example], validation: Sequence[Example], chunk_frames: int
) -> tuple[list[Lesson], list[Lesson]]:
    """What to learn from, and what to hold out: nothing, if there is too little to spare any."""
    if not examples:
        raise InvalidArgumentError("There are no matches to learn from; give at least one.")
    _check_features([*examples, *validation])
    matches, held_out = [*map(_lessons, examples)], [*map(_lessons, validation)]
    edited = [match for match in matches if _keeps_any(match)]
    if not edited:
        raise InvalidArgumentError(
            "The reels keep nothing from these matches; give each match with a reel cut from it."
        )
    if not held_out and len(edited) > 1:
        edited, held_out = _spare(edited)
        matches = edited + [match for match in matches if not _keeps_any(match)]
    taught = [lesson for match in matches for lesson in match]
    if held_out:
        return taught, [lesson for match in held_out for lesson in match]

    chunks = in_chunks(taught, chunk_frames)
    lively, lively_out = _spare([chunk for chunk in chunks if chunk.kept.any()])
    quiet, quiet_out = _spare([chunk for chunk in chunks if not chunk.kept.any()])
    return (lively + quiet, lively_out + quiet_out) if lively_out else (taught, [])


def score(lessons: Sequence[Lesson], heads: Sequence[Heads], *, nms: bool) -> dict[str, float]:
    """By frame, pooled over the lessons."""
    right = found = true = 0
    for lesson, said in zip(lessons, heads, strict=True):
        chosen = np.zeros_like(lesson.kept)
        for shot in decode(said, 0, nms=nms):
            chosen[frames_in(shot)] = True
        right += int((chosen & lesson.kept).sum())
        found += int(chosen.sum())
        true += int(lesson.kept.sum())
    return {
        "precision": right / max(found, 1),
        "recall": right / max(true, 1),
        "f1": 2 * right / max(found + true, 1),
    }


def _spare(items: list[Item]) -> tuple[list[Item], list[Item]]:
    """Takes evenly from all through `items`, which may be in order of league or of time."""
    return (
        [item for index, item in enumerate(items) if index % _HOLD_OUT_ONE_IN != 1],
        items[1::_HOLD_OUT_ONE_IN],
    )


def _keeps_any(match: Sequence[Lesson]) -> bool:
    return any(lesson.kept.any() for lesson in match)


def _lessons(example: Example) -> list[Lesson]:
    return [
        Lesson(features, true_offsets((s for s in example.kept if s.part == n), len(features)))
        for n, part in enumerate(example.parts)
        if (features := part.features) is not None
    ]


def _check_features(examples: Sequence[Example]) -> None:
    widths: dict[int, str] = {}
    for example in examples:
        for number, part in enumerate(example.parts, 1):
            name = f"part {number} of {example.name}"
            widths.setdefault(features_of(part, name).shape[1], name)
    if len(widths) > 1:
        found = " and ".join(f"{width} wide for {name}" for width, name in [*widths.items()][:2])
        raise InvalidArgumentError(f"The features are {found}; give one kind for every match.")
