"""Fitting a head to a folder of examples."""

from collections.abc import Mapping
from dataclasses import dataclass

from touchline.classification.heads.head import Head


@dataclass(frozen=True)
class Trained:
    head: Head
    accuracy: float
    balanced_accuracy: float
    per_label: Mapping[str, tuple[int, int]]
    warnings: tuple[str, ...]
