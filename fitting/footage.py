"""The real footage that models are fitted to. It is not ours to ship, so it lives elsewhere."""

import csv
import os
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from touchline.media.frames import FrameReader
from touchline.media.pictures import Pictures, Shrinker, Size
from touchline.media.probe import probe
from touchline.media.source import FileSource
from touchline.timeline import Camera, Span

FOOTAGE = Path(os.environ.get("TOUCHLINE_TEST_DATA", "../shared")) / "footage"
MODELS = Path(__file__).parent.parent / "services/touchline/analysis/models"


@dataclass(frozen=True)
class Take(Span):
    """A stretch of one file with no cut in it."""

    file: str
    camera: Camera

    def pictures(self, size: Size) -> Pictures:
        source = FileSource(FOOTAGE / self.file, self.file)
        info = probe(source)
        shrink = Shrinker(info, size)
        with FrameReader(source, info) as reader:
            return np.stack([shrink(frame) for _, frame in reader.read([self])])


def read_takes(without: str | None = None) -> list[Take]:
    """The takes in `shots.csv` (model-labelled), less those whose path starts with `without`."""
    with Path(__file__).with_name("shots.csv").open(newline="", encoding="utf-8") as listing:
        return [
            Take(float(row["start"]), float(row["end"]), row["file"], Camera(row["camera"]))
            for row in csv.DictReader(listing)
            if not (without and row["file"].startswith(without))
        ]


def read_still(path: Path, size: Size) -> Pictures:
    picture = cv2.imread(str(path), cv2.IMREAD_COLOR_RGB)
    if picture is None:
        raise FileNotFoundError(path)
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)
