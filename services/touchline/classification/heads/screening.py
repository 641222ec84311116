"""Whether a set of examples makes a fair test, and which of them are copies."""

from collections.abc import Sequence

import numpy as np

from touchline.classification.heads.examples import MIN_EXAMPLES, some
from touchline.classification.heads.folds import ALIKE, IDENTICAL, copy_groups
from touchline.classification.heads.linear import Floats, Indices
from touchline.errors import InvalidArgumentError

_ENOUGH_EXAMPLES = 5


def screen(
    labels: Sequence[str], paths: Sequence[str], clips: Sequence[Floats], truth: Indices
) -> tuple[Indices, tuple[str, ...]]:
    """Each example's group of copies, and warnings. It refuses what cannot be tested at all."""

    def with_under(least: int) -> list[str]:
        counts = [len(set(groups[truth == index])) for index in range(len(labels))]
        return [label for label, count in zip(labels, counts, strict=True) if count < least]

    warnings = []
    groups = copy_groups(clips, ALIKE)
    if alike := with_under(MIN_EXAMPLES):  # as from a camera that never moves
        warnings.append(f"The examples of {some(alike)} look alike, so the accuracy may flatter.")
        groups = copy_groups(clips, IDENTICAL)
    if same := with_under(MIN_EXAMPLES):
        raise InvalidArgumentError(
            f"The examples of {some(same)} are copies of one clip; add one of another incident, "
            "so that the classifier can be tested."
        )
    pairs = np.unique(np.column_stack([truth, groups]), axis=0)
    if torn := np.flatnonzero(np.bincount(pairs[:, 1])[groups] > 1).tolist():
        named = some(paths[index] for index in sorted(torn, key=groups.item))
        warnings.append(f"Files that look the same have different labels: {named}.")
    if copies := len(paths) - len(pairs):
        warnings.append(
            f"{copies} of the {len(paths)} examples repeat another, and were tested with it."
        )
    if few := with_under(_ENOUGH_EXAMPLES):
        warnings.append(
            f"With under {_ENOUGH_EXAMPLES} different examples of {some(few)}, the accuracy is "
            "only a rough guide."
        )
    return groups, tuple(warnings)
