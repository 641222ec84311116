"""Analyses videos that have truth files beside them: `python -m benchmarks.accuracy VIDEO...`."""

import argparse
from pathlib import Path

from benchmarks.truth import read_truth, score
from touchline.analysis.pipeline import analyze
from touchline.embedding.siglip import SiglipEncoder
from touchline.media.source import FileSource
from touchline.work import ThreadExecutor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("videos", nargs="+", type=Path)
    encoder = SiglipEncoder()
    for video in parser.parse_args().videos:
        source = FileSource(video, video.name)
        timeline = analyze(source, encoder=encoder, executor=ThreadExecutor()).timeline
        print(video.name)
        for kind, tally in score(timeline, read_truth(video)).items():
            print(f"  {kind:10} F1 {tally.f1:.3f}  ({tally})")


if __name__ == "__main__":
    main()
