"""Times analysis beside the plain recipe, in one run: `python -m benchmarks.speed VIDEO`.

The plain recipe decodes every frame on all cores and runs fp32 SigLIP-base at 224 x 224 on two
frames a second. It is timed on slices, with its model already loaded. Touchline is timed as a user
runs it, on the whole video: from the command's start to its exit, with an empty store.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from touchline.embedding.siglip import SiglipEncoder
from touchline.media.frames import FrameReader
from touchline.media.pictures import Pictures, Shrinker, Size
from touchline.media.probe import VideoInfo, probe
from touchline.media.source import FileSource
from touchline.timeline import Span

SLICES, SLICE_SECONDS = 4, 32
PLAIN_SIZE, PLAIN_RATE = Size(224, 224), 2


class Run(NamedTuple):
    seconds: float
    gigabytes: float


def plain_recipe_seconds(source: FileSource, info: VideoInfo) -> float:
    """Projected to the whole video from evenly spread slices."""
    encoder, shrink = SiglipEncoder(), Shrinker(info, PLAIN_SIZE)
    encoder.embed(np.zeros((16, *PLAIN_SIZE, 3), np.uint8))
    length = min(SLICE_SECONDS, info.duration / SLICES)
    started = time.perf_counter()
    with FrameReader(source, info, threads=0) as reader:
        for start in np.arange(SLICES) * info.duration / SLICES:
            pictures: list[Pictures] = []
            for shown, frame in reader.read([Span(start, start + length)]):
                if shown - start >= len(pictures) / PLAIN_RATE:
                    pictures.append(shrink(frame))
            encoder.embed(np.stack(pictures))
    return (time.perf_counter() - started) * info.duration / (SLICES * length)


def run_touchline(home: str, *arguments: str) -> Run:
    environment = {k: v for k, v in os.environ.items() if not k.startswith("TOUCHLINE_")}
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "touchline.cli", *arguments],
        env=environment | {"TOUCHLINE_HOME": home},
        stdout=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("touchline failed")
    return Run(time.perf_counter() - started, usage.ru_maxrss / 1e6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    video = parser.parse_args().video
    source = FileSource(video, video.name)
    info = probe(source)
    # Before the baseline loads its model, or the child's peak memory would start from ours.
    with tempfile.TemporaryDirectory() as home:
        first = run_touchline(home, "highlights", str(video), "--length", "180")
        second = run_touchline(home, "highlights", str(video), "--length", "60")
    plain = plain_recipe_seconds(source, info)

    print(f"{video.name}: {info.duration / 60:.1f} min, {info.height}p, {os.cpu_count()} cores")
    print(f"plain recipe  {plain:7.1f} s  {info.duration / plain:.1f}x real time")
    print(
        f"first reel    {first.seconds:7.1f} s  {info.duration / first.seconds:.1f}x real time, "
        f"{plain / first.seconds:.1f}x the plain recipe, peak {first.gigabytes:.2f} GB"
    )
    print(
        f"second reel   {second.seconds:7.2f} s  {second.seconds / first.seconds:.2%} of the first"
    )


if __name__ == "__main__":
    main()
