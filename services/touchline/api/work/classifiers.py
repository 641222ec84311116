"""Classifiers, kept loaded between jobs."""

import threading
from collections.abc import Mapping

from touchline.classification.catalog import load_classifier
from touchline.classification.classifier import Classifier
from touchline.media.source import Source
from touchline.settings import Settings

_MOST_KEPT = 3


class Classifiers:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._lock = threading.Lock()
        self._kept: dict[tuple[str, ...], Classifier] = {}

    def __call__(self, model: str, weights: Mapping[str, Source]) -> Classifier:
        """`weights` are by their resources' names."""
        key = (model, *weights)
        with self._lock:
            classifier = self._kept.pop(key, None) or load_classifier(
                model,
                [*weights.values()],
                siglip2_folder=self._settings.encoder_folder,
                siglip_folder=self._settings.siglip_folder,
            )
            # Only a file's name stands for its content. A trained head is quick to load anyway.
            if all(name.startswith("files/") for name in weights):
                self._kept = dict([*self._kept.items(), (key, classifier)][-_MOST_KEPT:])
            return classifier
