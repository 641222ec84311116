"""Analysing a video into the store."""

from dataclasses import dataclass

from touchline.analysis.pipeline import analyze
from touchline.analysis.version import ANALYSIS_VERSION
from touchline.embedding.encoder import Encoder
from touchline.media.source import Source
from touchline.storage.library import Library
from touchline.storage.records import VideoRecord
from touchline.work import Executor, Progress


@dataclass(frozen=True)
class Analyzer:
    library: Library
    encoder: Encoder
    executor: Executor

    def analyze(self, video: VideoRecord, source: Source, progress: Progress) -> None:
        found = analyze(source, encoder=self.encoder, executor=self.executor, progress=progress)
        source.open().close()  # a file that has changed meanwhile refuses to open
        if not self.library.videos.find(video.name):
            self.library.videos.save(video)
        embeddings = found.embeddings
        self.library.save_analysis(
            video.name, ANALYSIS_VERSION, found.timeline, embeddings.times, embeddings.vectors
        )
