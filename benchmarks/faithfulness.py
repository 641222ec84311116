"""Judges ways to weigh frames and patches: `python -m benchmarks.faithfulness FOOTAGE`.

Deletion and insertion are the label's mean probability as frames, or patches, are taken away or
put back in order of weight. A faithful order has a low deletion and a high insertion.
"""

import argparse
from collections import defaultdict
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from torch import Tensor

from benchmarks.splices import real_clips, splices
from touchline.classification.attribution.methods import Evidence, frame_weights, patch_maps
from touchline.classification.catalog import MODELS, frames_for, load_classifier
from touchline.classification.classifier import Clip, Method
from touchline.classification.networks.tower import Trace
from touchline.classification.networks.tower_classifier import TowerClassifier
from touchline.media.source import FileSource

Scores = dict[str, list[tuple[float, ...]]]

PATCH_SHARES = (0.1, 0.3)


def chance(found: Evidence, vectors: Tensor) -> float:
    return found.readout.verdict(vectors).probabilities[found.label]


def frame_candidates(found: Evidence) -> dict[str, Tensor]:
    vectors = found.vectors.clone().requires_grad_()
    (gradients,) = torch.autograd.grad(found.readout.target(vectors, found.label, Trace()), vectors)
    others = ~torch.eye(len(vectors), dtype=torch.bool)
    without = torch.tensor([chance(found, found.vectors[kept]) for kept in others])
    published = patch_maps(found, Method.CHEFER_T).mean((1, 2))  # as the paper's T-IoU ranks them
    candidates = {
        "random": torch.rand(len(vectors)),
        "chefer-t": published * frame_weights(found, Method.CHEFER_T),
        "unscaled map mass": (found.pooled + found.relayed).sum((1, 2)),
        "gradient x vector": (gradients * (found.vectors - found.vectors.mean(0))).sum(1),
        "leave one out": chance(found, found.vectors) - without,
        "focused": frame_weights(found, Method.FOCUSED),
    }
    if found.temporal.any():
        candidates["chefer-t less identity"] = found.temporal
    return candidates


def frame_curves(found: Evidence, weights: Tensor) -> tuple[float, float]:
    """The frames that are shown stay in the order of time."""
    ranks = weights.argsort(descending=True).argsort()
    deleted = [chance(found, found.vectors[ranks >= count]) for count in range(len(ranks))]
    inserted = [chance(found, found.vectors[ranks <= count]) for count in range(len(ranks))]
    return float(np.mean(deleted)), float(np.mean(inserted))


def splice_found(weights: NDArray[np.float32], event: range) -> tuple[float, float]:
    """Whether the heaviest frame is in the event, and the paper's T-IoU with it."""
    inside, chosen = np.isin(range(len(weights)), event), weights >= weights.max() / 2
    return float(inside[weights.argmax()]), float((inside & chosen).sum() / (inside | chosen).sum())


def patch_curves(classifier: TowerClassifier, clip: Clip, found: Evidence, scores: Scores) -> None:
    """On the clip's heaviest frame, alone. A missing patch has the picture's mean colour."""
    frame = int(frame_weights(found, Method.FOCUSED).argmax())
    picture = clip.pictures[frame]
    blank = picture.mean((0, 1)).astype(np.uint8)
    maps = {m.value: patch_maps(found, m)[frame] for m in (Method.CHEFER_T, Method.FOCUSED)}
    for name, heat in {"random": torch.rand_like(found.pooled[frame]), **maps}.items():
        ranks = (-heat).flatten().argsort().argsort().view_as(heat) / heat.numel()
        grid = Image.fromarray(ranks.numpy(force=True))
        by_pixel = np.array(grid.resize(picture.shape[1::-1], Image.Resampling.NEAREST))[..., None]
        deleted = np.stack([np.where(by_pixel < share, blank, picture) for share in PATCH_SHARES])
        inserted = np.stack([np.where(by_pixel < share, picture, blank) for share in PATCH_SHARES])
        scores[name].append(
            tuple(
                float(np.mean([chance(found, each[None]) for each in classifier.vectors(pictures)]))
                for pictures in (deleted, inserted)
            )
        )


def show(title: str, columns: tuple[str, ...], scores: Scores) -> None:
    print(f"\n{title:24}" + "".join(f"{column:>11}" for column in columns))
    for name, rows in scores.items():
        print(f"{name:24}" + "".join(f"{mean:11.3f}" for mean in np.mean(rows, 0)), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("footage", type=Path)
    parser.add_argument("--model", choices=MODELS, default="default")
    parser.add_argument("--weights", type=Path, action="append", default=[])
    parser.add_argument("--frames", type=int)
    parser.add_argument("--clips", type=int, default=12)
    parser.add_argument("--splices", type=int, default=12)
    options = parser.parse_args()
    classifier = load_classifier(options.model, [FileSource(p, p.name) for p in options.weights])
    assert isinstance(classifier, TowerClassifier)
    frames = options.frames or frames_for(options.model)
    torch.manual_seed(0)

    by_frame: Scores = defaultdict(list)
    by_patch: Scores = defaultdict(list)
    by_splice: Scores = defaultdict(list)
    for clip in islice(real_clips(options.footage, frames), options.clips):
        found = classifier.evidence(clip, None)
        for name, weights in frame_candidates(found).items():
            by_frame[name].append(frame_curves(found, weights))
        if not classifier.tower.sizes.timed_layers:  # or each point would take a whole clip
            patch_curves(classifier, clip, found, by_patch)
    show("Frames", ("deletion", "insertion"), by_frame)
    show("Patches", ("deletion", "insertion"), by_patch)
    for splice in islice(splices(options.footage, frames, seed=0), options.splices):
        found = classifier.evidence(splice.clip, splice.label)
        for name, weights in frame_candidates(found).items():
            by_splice[name].append(splice_found(weights.numpy(force=True), splice.frames))
    show("Spliced events", ("top frame", "T-IoU"), by_splice)


if __name__ == "__main__":
    main()
