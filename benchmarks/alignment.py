"""Aligns seeded reels by both methods: `python -m benchmarks.alignment FOLDER VIDEO...`.

The videos are joined into a match of two parts. The end of each longer one is left out of it, and
shown in the reels: footage from the same camera that must stay unmatched. FOLDER keeps the
match and the reels for later runs, so give each set of videos its own.
"""

import argparse
import json
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TypeVar

import numpy as np

from benchmarks.reels import Treatment, caption, cut_reel, read, write
from touchline.alignment.pipeline import align
from touchline.alignment.published import Features, align_as_published
from touchline.alignment.result import Alignment
from touchline.embedding.catalog import Encoders
from touchline.embedding.features import frame_features
from touchline.evaluation.alignment import read_truth, score_alignment
from touchline.media.pictures import Pictures, Size
from touchline.media.probe import probe
from touchline.media.source import FileSource
from touchline.timeline import Segment, Span
from touchline.work import ThreadExecutor, ignore_progress

Result = TypeVar("Result")

TREATMENTS = {
    "plain": Treatment(),
    "crushed": Treatment(Size(256, 144), rate=30, crf=36),
    "boxed": Treatment(Size(384, 216), frame=Size(384, 384), rate=24),
    "zoomed": Treatment(zoom=1.3),
    "graded": Treatment(graded=True, rate=30),
    "dissolves": Treatment(transition_seconds=0.6),
    "slowed": Treatment(speeds=(1, 1, 0.5, 0.4, 0.7)),
    "everything": Treatment(Size(320, 180), Size(400, 180), 30, 33, 1.2, True, 0.4, (1, 1, 1, 0.5)),
}
COLUMNS = ("precision", "recall", "f1", "shot_precision@iou0.85", "shot_recall@iou0.85")

_MATCH, _RATE = Size(640, 360), 25
_PARTS = 2
_LEFT_OUT_SECONDS, _LONG_SECONDS = 5, 20
_REEL_SECONDS = 60


def main() -> None:
    methods = {"touchline": _ours, "paper": _papers}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("videos", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--reels", nargs="+", choices=TREATMENTS, default=TREATMENTS)
    parser.add_argument("--methods", nargs="+", choices=methods, default=methods)
    options = parser.parse_args()
    clean, parts = make_match(options.folder, options.videos)

    print("reel", "method", *COLUMNS, "edges_within_a_frame", "cpu_seconds", sep="\t")
    for method in options.methods:
        run, ahead = _timed(partial(methods[method], [_source(part) for part in parts]))
        for name in options.reels:
            reel, truth = make_reel(options.folder, clean, name, options.seed)
            alignment, seconds = _timed(partial(run, _source(reel)))
            scores = score_alignment(alignment.placements, truth)
            figures = [*(scores[column] for column in COLUMNS), exact_edges(alignment, truth)]
            cells = [f"{figure:.3f}" for figure in figures]
            print(name, method, *cells, f"{ahead + seconds:.1f}", sep="\t", flush=True)


def _ours(parts: Sequence[FileSource]) -> Callable[[FileSource], Alignment]:
    return partial(align, parts=parts, executor=ThreadExecutor(1), progress=ignore_progress)


def _papers(parts: Sequence[FileSource]) -> Callable[[FileSource], Alignment]:
    """The model is loaded and the match embedded once, and each reel is charged for that."""
    encoder = Encoders()("dinov2")

    def embed(source: FileSource) -> Features:
        return frame_features(source, "dinov2", encoder, ThreadExecutor(1), ignore_progress)

    features = [embed(part) for part in parts]
    return lambda reel: align_as_published(embed(reel), features)


def make_match(folder: Path, videos: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """The clean parts and then what was left out of them; and the parts as they were broadcast."""
    kept, left_out = [], []
    for video in videos:
        end = probe(_source(video)).duration - 0.2
        cut = end - _LEFT_OUT_SECONDS * (end > _LONG_SECONDS)
        kept.append((video, Span(0, cut)))
        left_out += [(video, Span(cut, end))] * (cut < end)
    folder.mkdir(parents=True, exist_ok=True)
    clean = [folder / f"clean{index}.mp4" for index in range(_PARTS + 1)]
    parts = [folder / f"part{index}.mp4" for index in range(_PARTS)]
    if not parts[-1].exists():
        for path, pieces in zip(clean, [kept[::2], kept[1::2], left_out], strict=True):
            pictures = chain.from_iterable(read(*piece, _MATCH, _RATE) for piece in pieces)
            write(path, pictures, _MATCH, _RATE, crf=20)
        for path, master in zip(parts, clean, strict=False):
            write(path, _as_broadcast(master), _MATCH, _RATE, crf=26)
    return clean, parts


def make_reel(
    folder: Path, clean: Sequence[Path], name: str, seed: int
) -> tuple[Path, list[Segment]]:
    reel = folder / f"{name}{seed}.mp4"
    record = reel.with_suffix(".json")
    if not record.exists():
        rng = np.random.default_rng([seed, list(TREATMENTS).index(name)])
        shots = _choose([probe(_source(path)).duration for path in clean], rng)
        shown = cut_reel(reel, shots, clean, TREATMENTS[name], int(rng.integers(2**32)))
        segments = [asdict(shot) for shot in shown if shot.part < _PARTS]
        record.write_text(json.dumps({"segments": segments}))
    return reel, read_truth([_source(record)])


def exact_edges(alignment: Alignment, truth: Sequence[Segment]) -> float:
    """The share of the true starts and ends that were found to within a frame of the match."""
    hits = [
        any(
            found.part == shot.part
            and abs(getattr(found, edge) - getattr(shot, edge)) < 1.5 / _RATE
            for found in alignment.placements
        )
        for shot in truth
        for edge in ("start", "end")
    ]
    return float(np.mean(hits))


def _choose(durations: Sequence[float], rng: np.random.Generator) -> list[Segment]:
    """Shots of 1 to 8 s, a third with a jump cut, half out of order, and two from elsewhere."""

    def anywhere(part: int, seconds: float) -> Segment:
        frames = round(seconds * _RATE)
        first = int(rng.integers(int(durations[part] * _RATE) - frames))
        return Segment(first / _RATE, (first + frames) / _RATE, part)

    shots: list[Segment] = []
    while sum(shot.duration for shot in shots) < _REEL_SECONDS:
        new = anywhere(int(rng.integers(_PARTS)), rng.uniform(1, 8))
        if not any(new.part == old.part and new.padded(0.5).overlap(old) for old in shots):
            shots.append(new)
    shots.sort(key=lambda shot: (shot.part, shot.start))
    for _ in range(len(shots) // 2):
        shots.insert(rng.integers(len(shots)), shots.pop(rng.integers(len(shots))))
    for _ in range(2):
        shots.insert(rng.integers(len(shots)), anywhere(_PARTS, 3))
    return [piece for shot in shots for piece in _jump_cut(shot, rng)]


def _jump_cut(shot: Segment, rng: np.random.Generator) -> list[Segment]:
    if shot.duration < 5 or rng.random() < 0.3:
        return [shot]
    leave = shot.start + int(rng.integers(35, 50)) / _RATE
    rejoin = leave + int(rng.integers(12, 40)) / _RATE
    return [Segment(shot.start, leave, shot.part), Segment(rejoin, shot.end, shot.part)]


def _as_broadcast(master: Path) -> Iterator[Pictures]:
    whole = Span(0, probe(_source(master)).duration)
    for index, picture in enumerate(read(master, whole, _MATCH, _RATE)):
        caption(picture, f"LIVE {index // _RATE}", (0.78, 0.86, 0.97, 0.95), (0, 90, 60))
        yield picture


def _source(path: Path) -> FileSource:
    return FileSource(path, path.name)


def _timed(work: Callable[[], Result]) -> tuple[Result, float]:
    began = time.process_time()
    return work(), time.process_time() - began


if __name__ == "__main__":
    main()
