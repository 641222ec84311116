"""Fitting a head to a folder of examples, and testing it on those that it has not seen."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from touchline.classification.heads.examples import MIN_EXAMPLES, labelled_files
from touchline.classification.heads.files import default_head
from touchline.classification.heads.folds import copy_groups, deal_folds
from touchline.classification.heads.head import Head
from touchline.classification.heads.kinship import prior_weight
from touchline.classification.heads.linear import Floats
from touchline.classification.heads.reading import embed_files
from touchline.classification.heads.regression import Indices, fit_readout, fit_sharpness
from touchline.embedding.encoder import Encoder
from touchline.errors import InvalidArgumentError
from touchline.media.source import Folder
from touchline.work import Executor, Progress

_ENOUGH_EXAMPLES = 5
_NAMED_AT_MOST = 5
_SUPPORT_SCALE = (
    0.03  # what the scenes suggest is in logits, and the mean vector is under 1 in length
)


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
            unread = _some(path for path in own if path in faults)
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
    groups = copy_groups(np.array([clip.mean(axis=0) for clip in clips]))
    warnings = _check_examples(labels, paths, truth, groups)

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


def _check_examples(
    labels: Sequence[str], paths: Sequence[str], truth: Indices, groups: Indices
) -> tuple[str, ...]:
    """Refuses examples that cannot be tested, and warns of those that weaken the test."""
    pairs = np.unique(np.column_stack([truth, groups]), axis=0)
    distinct = dict(zip(labels, np.bincount(pairs[:, 0]), strict=True))
    if same := [label for label, count in distinct.items() if count < MIN_EXAMPLES]:
        raise InvalidArgumentError(
            f"The examples of {_some(same)} all look the same; add one from another incident, "
            "so that the classifier can be tested."
        )
    warnings = []
    if torn := np.flatnonzero(np.bincount(pairs[:, 1])[groups] > 1).tolist():
        torn.sort(key=lambda index: groups[index])
        warnings.append(
            f"Files that look the same have different labels: {_some(paths[i] for i in torn)}."
        )
    if copies := len(paths) - len(pairs):
        warnings.append(
            f"{copies} of {len(paths)} examples look the same as another, and were tested with it."
        )
    if few := [label for label, count in distinct.items() if count < _ENOUGH_EXAMPLES]:
        warnings.append(
            f"With under {_ENOUGH_EXAMPLES} different examples of {_some(few)}, the accuracy is "
            "only a rough guide."
        )
    return tuple(warnings)


def _some(names: Iterable[str]) -> str:
    listed = list(names)
    more = len(listed) - _NAMED_AT_MOST
    return ", ".join(listed[:_NAMED_AT_MOST]) + (f" and {more} more" if more > 0 else "")
