"""Scores an alignment by frame and by shot, as SoccerHigh's tables 3 and 4 do."""

from collections.abc import Sequence
from pathlib import PurePath

import numpy as np
from numpy.typing import NDArray

from touchline.errors import InvalidArgumentError
from touchline.evaluation.files import read_json
from touchline.evaluation.soccerhigh.games import FRAME_RATE, frames_between
from touchline.evaluation.soccerhigh.truth import read_truth as read_srt
from touchline.media.probe import MAX_HOURS
from touchline.media.source import Source
from touchline.timeline import Segment

IOU_THRESHOLDS = (0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95)
TOLERANCES = (0, 10, 20, 30, 40, 50, 60, 70, 80)
"""Seconds."""
MAX_SHOTS = 5000


def score_alignment(found: Sequence[Segment], truth: Sequence[Segment]) -> dict[str, float]:
    """Shots are counted in the benchmark's frames: two a second, with both ends included."""
    ours, theirs = _frames(found), _frames(truth)
    proposed, true, either = map(_covered, (ours, theirs, np.concatenate([ours, theirs])))
    hit = proposed + true - either
    metrics = {
        "precision": _share(hit, proposed),
        "recall": _share(hit, true),
        "f1": _share(2 * hit, proposed + true),
        "iou": _share(hit, either),
    }

    (part, start, stop), (true_part, true_start, true_stop) = ours.T[..., None], theirs.T
    shared = np.minimum(stop, true_stop) - np.maximum(start, true_start)  # below 0 if apart
    spanned = np.maximum(stop, true_stop) - np.minimum(start, true_start)
    tests = (
        *((f"iou{least}", shared > least * spanned) for least in IOU_THRESHOLDS),
        *((f"{seconds}s", shared > -seconds * FRAME_RATE) for seconds in TOLERANCES),
    )
    for name, close in tests:
        paired = close & (part == true_part)
        metrics[f"shot_precision@{name}"] = _share(paired.any(axis=1).sum(), len(found))
        metrics[f"shot_recall@{name}"] = _share(paired.any(axis=0).sum(), len(truth))
    return metrics


def read_truth(files: Sequence[Source]) -> list[Segment]:
    """From an `.srt` file for each part, in order, or from one reel in JSON."""
    if all(PurePath(file.name).suffix.lower() == ".srt" for file in files):
        shots = [
            Segment(start / FRAME_RATE, (stop - 1) / FRAME_RATE, part)
            for part, file in enumerate(files)
            for start, stop in read_srt(file)
        ]
    elif len(files) == 1:
        shots = _read_reel(files[0])
    else:
        raise InvalidArgumentError(
            "The truth mixes formats; give an .srt file for each part, or one JSON file."
        )
    if not 0 < len(shots) <= MAX_SHOTS:
        raise InvalidArgumentError(
            f"The truth holds {len(shots)} shots; give one that holds from 1 to {MAX_SHOTS}."
        )
    return shots


def _read_reel(file: Source) -> list[Segment]:
    match read_json(file):
        case {"segments": list(entries)}:
            return [_segment(e, f"Segment {n} of {file.name}") for n, e in enumerate(entries, 1)]
    raise InvalidArgumentError(
        f"{file.name} has no list of segments; give what `touchline highlights --json` prints."
    )


def _segment(entry: object, place: str) -> Segment:
    # Protobuf's JSON leaves out fields that are zero.
    match {"part": 0, "start": 0} | entry if isinstance(entry, dict) else None:
        case {"part": int(part), "start": int() | float() as start, "end": int() | float() as end}:
            if 0 <= part < 2**31 and 0 <= start < end <= MAX_HOURS * 3600:
                return Segment(start, end, part)
    raise InvalidArgumentError(
        f"{place} is not a part from 0, a start and a later end, in seconds; correct it."
    )


def _frames(shots: Sequence[Segment]) -> NDArray[np.int64]:
    """Rows of part, first frame and the frame after the last."""
    rows = [(shot.part, *frames_between(shot.start, shot.end)) for shot in shots]
    return np.array(rows, np.int64).reshape(-1, 3)


def _covered(shots: NDArray[np.int64]) -> int:
    total, reached = 0, dict[int, int]()
    for part, start, stop in sorted(shots.tolist()):
        start = max(start, reached.get(part, start))
        reached[part] = max(start, stop)
        total += reached[part] - start
    return total


def _share(some: float, of: float) -> float:
    return float(some / of) if of else 0.0
