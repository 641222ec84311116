"""Scoring saved SoccerLens maps, beside only reading the same files.

python benchmarks/soccerlens_scoring.py DATA
"""

import gc
import json
import sys
import tempfile
import time
import timeit
from functools import partial
from pathlib import Path

import numpy as np

from touchline.evaluation.soccerlens.cues import FRAMES
from touchline.evaluation.soccerlens.dataset import files_needed, read_clips
from touchline.evaluation.soccerlens.maps import write_maps
from touchline.evaluation.soccerlens.run import evaluate_maps
from touchline.media.source import FileSource, Folder
from touchline.storage.local_folder import local_folder

GRIDS = (14, 32, 112)


def only_read(folder: Folder, maps: FileSource) -> None:
    for path in files_needed(folder, with_videos=False):
        with folder[path].open() as file:
            json.load(file)
    with np.load(maps.path) as archive:
        for _ in archive.values():
            pass


def main(data: str) -> None:
    folder, random = local_folder(data), np.random.default_rng(0)
    clips = read_clips(folder)
    with tempfile.TemporaryDirectory() as scratch:
        maps = FileSource(Path(scratch) / "maps.npz", "maps.npz")
        for side in GRIDS:
            shape = FRAMES, side, side
            write_maps({clip.id: random.random(shape, np.float32) for clip in clips}, maps.path)
            reading, scoring = (
                min(
                    timeit.Timer(partial(work, folder, maps), gc.enable, time.process_time).repeat(
                        5, 1
                    )
                )
                for work in (only_read, evaluate_maps)
            )
            print(
                f"{side}x{side}: reading {reading:.3f} s, reading and scoring {scoring:.3f} s "
                f"({scoring / reading:.1f}x)"
            )


if __name__ == "__main__":
    main(sys.argv[1])
