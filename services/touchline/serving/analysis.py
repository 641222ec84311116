"""The `analysis` deployment: it takes videos in, and directs the tasks that analyse them."""

from typing import Any

from ray.serve.handle import DeploymentHandle

from touchline.api.work.analyzer import Analyzer
from touchline.api.work.intake import take_in
from touchline.errors import TouchlineError
from touchline.media.source import Source
from touchline.serving.embedding import RemoteEncoder
from touchline.serving.executor import RayExecutor
from touchline.serving.remote import outcome_in_thread
from touchline.settings import Settings
from touchline.storage.library import Library
from touchline.storage.records import Content, VideoRecord
from touchline.work import Progress


class Analysis:
    def __init__(self, settings: Settings, embedding: DeploymentHandle[Any]) -> None:
        self._library = Library(settings)
        self._analyzer = Analyzer(self._library, RemoteEncoder(embedding), RayExecutor())

    async def take_in(
        self, source: Source, declared: Content | None, progress: Progress
    ) -> VideoRecord | TouchlineError:
        return await outcome_in_thread(take_in, self._library, source, declared, progress)

    async def analyze(
        self, video: VideoRecord, source: Source, progress: Progress
    ) -> TouchlineError | None:
        return await outcome_in_thread(self._analyzer.analyze, video, source, progress)
