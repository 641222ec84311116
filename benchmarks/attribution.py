"""Times Chefer-T beside a plain transcription of the paper's: `python -m benchmarks.attribution`.

Each explains the 30 frames of SoccerLens's golden clip once, in a process of its own, with the
golden's MatchVision. Times cover that call. Peak memory covers the process, loading included.
"""

import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from touchline.classification.catalog import load_classifier
from touchline.classification.classifier import Clip, Method
from touchline.classification.labels import LABELS
from touchline.media.pictures import Pictures
from touchline.media.source import FileSource

Maps = NDArray[np.float32]
Explainer = Callable[[Pictures, str], Maps]

GOLDEN = import_module("tests.footage").TEST_DATA / "benchmarks/soccerlens/golden"


class Cost(NamedTuple):
    wall_seconds: float
    cpu_seconds: float
    gigabytes: float


def oracle(checkpoint: Path) -> Explainer:
    import torch

    plain = import_module("tests.classification.networks.oracle")
    model = plain.Model(torch.load(checkpoint, weights_only=True), plain.MATCHVISION)

    def explain(pictures: Pictures, label: str) -> Maps:
        _, maps, weights = plain.chefer_t(model, pictures, LABELS.index(label))
        return np.asarray(maps * weights[:, None, None])

    return explain


def touchline(checkpoint: Path) -> Explainer:
    classifier = load_classifier("matchvision", [FileSource(checkpoint, checkpoint.name)])

    def explain(pictures: Pictures, label: str) -> Maps:
        clip = Clip(pictures, tuple(range(len(pictures))))
        return classifier.explain(clip, label, Method.CHEFER_T)[1].maps

    return explain


def write_checkpoint(path: Path) -> None:
    import torch

    seeded = import_module("tests.classification.networks.seeded")
    torch.save(seeded.golden_matchvision(GOLDEN), path)


def measure(load: Callable[[Path], Explainer], checkpoint: Path) -> tuple[Cost, float]:
    """Also gives the maps' largest difference from the authors'."""
    golden, explain = np.load(GOLDEN / "chefer_reference.npz"), load(checkpoint)
    pictures = np.concatenate([golden["frames"]] * 5)
    wall, cpu = time.perf_counter(), time.process_time()
    maps = explain(pictures, str(golden["target"]))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    cost = Cost(time.perf_counter() - wall, time.process_time() - cpu, peak)
    return cost, float(np.abs(maps - golden["matchvision_maps_t"]).max())


def alone(function: Callable[..., Any], *arguments: object) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def main() -> None:
    if not GOLDEN.is_dir():
        sys.exit("Set TOUCHLINE_TEST_DATA to the folder that holds SoccerLens's goldens.")
    print(f"{'':12}{'wall s':>9}{'CPU s':>9}{'peak GB':>9}   from the golden")
    costs = []
    with tempfile.TemporaryDirectory() as folder:
        alone(write_checkpoint, checkpoint := Path(folder, "matchvision.pth"))
        for load in (oracle, touchline):
            cost, difference = alone(measure, load, checkpoint)
            figures = "".join(f"{figure:9.2f}" for figure in cost)
            print(f"{load.__name__:12}{figures}   {difference:.0e}", flush=True)
            costs.append(cost)
    print(f"{'ratio':12}" + "".join(f"{a / b:8.2f}x" for a, b in zip(*costs, strict=True)))


if __name__ == "__main__":
    main()
