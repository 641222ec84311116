"""Scores the reading of real scoreboards: `python -m benchmarks.scoreboards FOOTAGE`.

`scoreboards.csv` holds model-labelled readings. A row with no score has no legible board.
"""

import argparse
import csv
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from touchline.analysis.board.layout import layouts_of
from touchline.analysis.board.looks import picture_size
from touchline.analysis.board.reader import BoardReader
from touchline.analysis.board.survey import survey
from touchline.analysis.board.words import clock_seconds
from touchline.analysis.pipeline import analyze
from touchline.embedding.siglip import SiglipEncoder
from touchline.media.source import FileSource
from touchline.timeline import PERIOD_MINUTES, Period, Score, Span, Timeline
from touchline.work import ThreadExecutor

Label = dict[str, str]

_SCORE_SLACK = 1.0  # seconds outside the span in which a score was seen


def read_labels() -> dict[str, list[Label]]:
    labels = defaultdict(list)
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8") as file:
        for label in csv.DictReader(file):
            labels[label["file"]].append(label)
    return labels


def faults(timeline: Timeline, labels: list[Label]) -> set[str]:
    """Which of `score`, `clock` and `teams` are wrong at any of a clip's labels."""
    found = {fault for label in labels for fault in _faults(timeline, label)}
    labelled = list(dict.fromkeys(label["score"] for label in labels if label["score"]))
    if [f"{score.home}-{score.away}" for score in timeline.scores] != labelled:
        found.add("score")
    return found


def _faults(timeline: Timeline, label: Label) -> Iterator[str]:
    time = float(label["time"])
    shown = [f"{s.home}-{s.away}" for s in timeline.scores if s.padded(_SCORE_SLACK).holds(time)]
    if label["score"] and label["score"] not in shown:
        yield "score"
    if timeline.teams != tuple(filter(None, (label["home"], label["away"]))):
        yield "teams"
    clock, read = clock_seconds(label["clock"]), timeline.match_time(time)
    if clock is None or read is None:
        yield from ["clock"] * (clock is not None or read is not None)
        return
    # A clock shows whole seconds, and some count each half from nothing.
    counts = (read.seconds, read.seconds + 60 * PERIOD_MINUTES[read.period].start)
    if all(abs(count - clock - 0.5) > 1 for count in counts):
        yield "clock"


def _still(path: Path) -> Timeline:
    """One picture has no clock that runs, so it is read as a single frame is."""
    grey = np.asarray(cv2.imread(str(path), cv2.IMREAD_GRAYSCALE), np.uint8)
    picture = np.asarray(cv2.resize(grey, picture_size(*grey.shape[::-1])), np.uint8)
    if (board := survey(picture)) is None:
        return Timeline(1, 1, ())
    [layout] = layouts_of([(board, picture)])
    reading, whole = BoardReader(layout).read(0, picture), Span(0, 1)
    periods = () if reading.zero is None else (Period(whole.start, whole.end, 1, reading.zero),)
    scores = (Score(whole.start, whole.end, *reading.goals),) if reading.goals else ()
    return Timeline(1, 1, (), teams=layout.teams, periods=periods, scores=scores)


def _group(label: Label) -> str:
    if not label["score"]:
        return "no board"
    kind = "stills" if label["file"].endswith(".jpg") else "clips"
    clock = "with a clock" if label["clock"] else "with no clock"
    return f"{kind} {clock}, {'held out' if label['held_out'] else 'tuned on'}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("footage", type=Path)
    footage, encoder = parser.parse_args().footage, SiglipEncoder()
    tallies = defaultdict[str, Counter[str]](Counter)
    for name, labels in read_labels().items():
        if name.endswith(".jpg"):
            timeline = _still(footage / name)
        else:
            source = FileSource(footage / name, name)
            timeline = analyze(source, encoder=encoder, executor=ThreadExecutor()).timeline
        wrong = faults(timeline, labels)
        tallies[_group(labels[0])].update(
            all=1, read=int(not wrong & {"score", "clock"}), teams=int("teams" not in wrong)
        )
        if wrong:
            print(f"{name}: wrong {', '.join(sorted(wrong))}")
    for group, tally in sorted(tallies.items()):
        print(
            f"{group}: of {tally['all']}, score and clock {tally['read']}, teams {tally['teams']}"
        )


if __name__ == "__main__":
    main()
