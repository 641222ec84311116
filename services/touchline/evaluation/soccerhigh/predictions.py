"""Predicted shots, and the JSON file that holds them."""

import json
import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from touchline.errors import InvalidArgumentError
from touchline.evaluation.files import read_json
from touchline.evaluation.soccerhigh.games import HALVES, MAX_SECONDS
from touchline.media.source import Source
from touchline.timeline import Segment

_EXAMPLE = '{"half": 1, "start": 100.5, "end": 104.5, "score": 0.9}'


class Prediction(NamedTuple):
    """Seconds into the untrimmed half. The frame at `end` is included."""

    half: int
    start: float
    end: float
    score: float


Predictions = Mapping[str, Sequence[Prediction]]
"""By game."""


def prediction_of(segment: Segment, shift: float = 0) -> Prediction:
    """A segment's end is exclusive, so its prediction ends a millisecond sooner."""
    start, end = (round(float(time + shift), 3) for time in (segment.start, segment.end - 0.001))
    return Prediction(HALVES[segment.part], start, max(start, end), float(segment.score))


def write_predictions(predictions: Predictions) -> bytes:
    lines = (
        f" {json.dumps(game)}: {json.dumps([shot._asdict() for shot in shots])}"
        for game, shots in predictions.items()
    )
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def read_predictions(source: Source, games: Collection[str]) -> dict[str, list[Prediction]]:
    """`games` are those that it may name."""

    def unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(members := dict(pairs)) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise InvalidArgumentError(f"{source.name} gives {key[:200]} twice; give it once.")
        return members

    content = read_json(source, object_pairs_hook=unrepeated, parse_int=float)
    if not isinstance(content, dict):
        raise InvalidArgumentError(
            f'{source.name} is not an object of games; write {{"<game>": [{_EXAMPLE}]}}.'
        )
    predictions = {}
    for game, entries in content.items():
        if game not in games:
            raise InvalidArgumentError(
                f"{source.name} names {game[:200]}, which is not in this split; choose its split, "
                "or name each game by its league/season/game folder."
            )
        if not isinstance(entries, list):
            raise InvalidArgumentError(
                f"{source.name} has no list for {game}; write [{_EXAMPLE}], or [] for no shots."
            )
        for number, entry in enumerate(entries, 1):
            if fault := _fault(entry):
                raise InvalidArgumentError(
                    f"In {source.name}, entry {number} of {game} {fault}; write it like {_EXAMPLE}."
                )
        predictions[game] = [
            Prediction(int(e["half"]), e["start"], e["end"], e["score"]) for e in entries
        ]
    return predictions


def _fault(entry: object) -> str:
    if not isinstance(entry, dict):
        return "is not an object"
    for field in Prediction._fields:
        value = entry.get(field)
        if not isinstance(value, float) or not math.isfinite(value):
            return f"has no finite, unquoted number as its {field}"
    if entry["half"] not in HALVES:
        return f"is in half {entry['half']:g}, and not 1 or 2"
    if entry["start"] > entry["end"]:
        return f"ends at {entry['end']:.10g}, before it starts at {entry['start']:.10g}"
    if entry["start"] < -MAX_SECONDS or entry["end"] > MAX_SECONDS:
        return "lies over a day from the half's start, so it cannot be in seconds"
    return ""
