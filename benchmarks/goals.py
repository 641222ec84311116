"""Finds the goals in drawn matches with varied scoreboards: `python -m benchmarks.goals FOLDER`.

Matches are drawn into FOLDER, unless they are there from an earlier run.
"""

import argparse
from collections import Counter
from pathlib import Path

from benchmarks.truth import goal_faults
from touchline.analysis.pipeline import analyze
from touchline.demo.board import Board
from touchline.demo.director import write_script
from touchline.demo.match import draw_match
from touchline.demo.plot import Plot
from touchline.demo.truth import truth_of
from touchline.embedding.siglip import SiglipEncoder
from touchline.media.source import FileSource
from touchline.storage.disk import replacing
from touchline.timeline import Kind, Timeline
from touchline.work import ThreadExecutor


def drawn(path: Path, seed: int) -> Timeline:
    plot, board = Plot.varied(seed), Board.varied(seed)
    if not path.exists():
        with replacing(path) as draft:
            draw_match(draft, plot=plot, board=board, seed=seed)
    return truth_of(write_script(plot, seed, wipes=True, director=True), board)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", nargs="+", type=int, default=range(10))
    arguments, encoder = parser.parse_args(), SiglipEncoder()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    totals = Counter[str]()
    for seed in arguments.seeds:
        path = arguments.folder / f"drawn{seed}.mp4"
        truth, source = drawn(path, seed), FileSource(path, path.name)
        found = analyze(source, encoder=encoder, executor=ThreadExecutor()).timeline
        faults = goal_faults(found, truth)
        totals.update([*(event.label.words for event in truth.events), *["fault"] * len(faults)])
        offsets = [
            f"{event.time - true.time:+.1f} s"
            for true in truth.events
            for event in found.events
            if true.label != Kind.SHOT and event.action.holds(true.time)
        ]
        print(f"seed {seed}: {'; '.join(faults) or 'right'} ({', '.join(offsets)})", flush=True)
    print(dict(totals))


if __name__ == "__main__":
    main()
