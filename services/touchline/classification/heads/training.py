"""Fitting a head to a folder of examples, and testing it on those that it has not seen."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from touchline.classification.heads.examples import MIN_EXAMPLES, labelled_files, some
from touchline.classification.heads.files import default_head
from touchline.classification.heads.folds import deal_folds
from touchline.classification.heads.head import Head
from touchline.classification.heads.kinship import prior_weight
from touchline.classification.heads.linear import Floats
from touchline.classification.heads.reading import embed_files
from touchline.classification.heads.regression import fit_readout, fit_sharpness
from touchline.classification.heads.screening import screen
from touchline.embedding.encoder import Encoder
from touchline.errors import InvalidArgumentError
from touchline.media.source import Folder
from touchline.work import Executor, Progress

_SUPPORT_SCALE = 0.1  # what the scenes suggest is in logits, while the mean vector is short


@dataclass(frozen=True)
class Trained:
    head: Head
    accuracy: float
    """From 0 to 1. It is cross-validated, like the two below."""
    balanced_accuracy: float
    per_label: Mapping[str, tuple[int, int]]
    """How many examples came out right, and of how many."""
    warnings: tuple[str, ...]


def train_head(folder: Folder, encoder: Encoder, executor: Executor, progress: Progress) -> Trained:
    paths = labelled_files(folder)
    files = {path: folder[path] for own in paths.values() for path in own}
    vectors, faults = embed_files(files, default_head().picture, encoder, executor, progress)
    examples = {label: {p: vectors[p] for p in own if p in vectors} for label, own in paths.items()}
    for label, own in paths.items():
        if len(examples[label]) < MIN_EXAMPLES:
            unread = some(path for path in own if path in faults)
            raise InvalidArgumentError(
                f"Too few examples of {label} are left, since {unread} cannot be read; replace "
                "what is damaged."
            )
    trained = fit_head(examples, progress)
    left_out = (f"Left out {path}: {fault}" for path, fault in faults.items())
    return replace(trained, warnings=(*left_out, *trained.warnings))


def fit_head(examples: Mapping[str, Mapping[str, Floats]], progress: Progress) -> Trained:
    """`examples` holds, for each label, the vectors of each of its files."""
    start, labels = default_head(), tuple(examples)
    paths = [path for own in examples.values() for path in own]
    clips = [vectors for own in examples.values() for vectors in own.values()]
    truth = np.repeat(np.arange(len(labels)), [len(own) for own in examples.values()])
    groups, warnings = screen(labels, paths, clips, truth)

    features = np.array([start.features(clip) for clip in clips])
    prior = prior_weight(start, labels)
    scales = np.ones(features.shape[1], np.float32)
    scales[: len(start.labels)] = _SUPPORT_SCALE
    folds, unseen = deal_folds(truth, groups), np.zeros((len(clips), len(labels)), np.float32)
    for done, fold in enumerate(used := np.unique(folds)):
        progress("fitting", done / (len(used) + 1))
        held = folds == fold
        unseen[held] = fit_readout(features[~held], truth[~held], prior, scales)(features[held])
    readout, sharpness = fit_readout(features, truth, prior, scales), fit_sharpness(unseen, truth)
    progress("fitting", 1)

    soccer = np.array([start.topics.is_soccer(clip) for clip in clips])
    head = replace(
        start,
        labels=labels,
        readout=readout.scaled(sharpness),
        off_topic=tuple(name for i, name in enumerate(labels) if soccer[truth == i].mean() <= 0.5),
    )
    right = unseen.argmax(axis=1) == truth
    hits, counts = np.bincount(truth[right], minlength=len(labels)), np.bincount(truth)
    per_label = {name: (int(hits[i]), int(counts[i])) for i, name in enumerate(labels)}
    return Trained(head, float(right.mean()), float((hits / counts).mean()), per_label, warnings)
