"""What a job works with: the store, the request's files, the models and the workers."""

import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from touchline.analysis.version import ANALYSIS_VERSION
from touchline.api.timelines import analyze_once
from touchline.api.work.shelf import Shelf
from touchline.classification.classifier import Classifier
from touchline.media.source import Source
from touchline.storage.disk import disk_errors
from touchline.storage.library import Library
from touchline.summarization.style import Part
from touchline.timeline import Timeline
from touchline.work import Executor, Progress

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from touchline.embedding.encoder import Encoder

ANALYSIS_ENCODER = "siglip2"


@dataclass(frozen=True)
class Studio:
    """What it learns of a video is stored, so each is decoded once for each purpose.

    Decoders and models are imported only then, which a reel from a stored analysis never reaches.
    """

    library: Library
    shelf: Shelf
    encoders: "Callable[[str], Encoder]"
    classifiers: Callable[[str, Mapping[str, Source]], Classifier]
    executor: Executor

    def classifier(self, model: str, weights: Sequence[str]) -> Classifier:
        return self.classifiers(model, {name: self.shelf.source(name) for name in weights})

    @contextmanager
    def scratch(self, subject: str) -> Iterator[Path]:
        """An empty folder, which is then removed."""
        with disk_errors(subject):
            self.library.settings.scratch.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self.library.settings.scratch) as folder:
                yield Path(folder)

    def part(self, video: str, encoder: str, progress: Progress) -> Part:
        timeline = self.timeline(video, progress)
        return Part(timeline, self.features(video, encoder, progress) if encoder else None)

    def timeline(self, video: str, progress: Progress) -> Timeline:
        return analyze_once(self.library, video, partial(self.analyze, video, progress), progress)

    def analyze(self, video: str, progress: Progress) -> None:
        progress("starting", 0)
        from touchline.analysis.pipeline import analyze

        source, encoder = self.shelf.source(video), self.encoders(ANALYSIS_ENCODER)
        found = analyze(source, encoder=encoder, executor=self.executor, progress=progress)
        self._remember(video)
        embeddings = found.embeddings
        self.library.save_analysis(
            video, ANALYSIS_VERSION, found.timeline, embeddings.times, embeddings.vectors
        )

    def features(self, video: str, encoder: str, progress: Progress) -> "NDArray[Any]":
        from touchline.embedding.features import frame_features

        with self.library.locks.hold(video, lambda: progress("waiting for the same video", 0)):
            if (features := self.library.features(video, encoder)) is None:
                source, model = self.shelf.source(video), self.encoders(encoder)
                features = frame_features(source, encoder, model, self.executor, progress)
                self._remember(video)
                self.library.save_features(video, encoder, features)
        return features

    def _remember(self, video: str) -> None:
        self.shelf.source(video).open().close()  # a file that has changed meanwhile refuses to open
        if not self.library.videos.find(video):
            self.library.videos.save(self.shelf.video(video))
