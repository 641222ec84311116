"""The `analysis` deployment: it takes videos in, and directs the tasks that analyse them."""

from functools import partial
from typing import Any

from ray.serve.handle import DeploymentHandle

from touchline.api.work.classifiers import Classifiers
from touchline.api.work.intake import take_in
from touchline.api.work.shelf import StoredShelf
from touchline.api.work.studio import Studio
from touchline.errors import TouchlineError
from touchline.media.source import Source
from touchline.serving.embedding import RemoteEncoder
from touchline.serving.executor import RayExecutor
from touchline.serving.remote import outcome_in_thread
from touchline.settings import Settings
from touchline.storage.library import Library
from touchline.storage.records import Content, VideoRecord
from touchline.work import Progress


def cluster_studio(settings: Settings, embedding: DeploymentHandle[Any]) -> Studio:
    library = Library(settings)
    encoders, classifiers = partial(RemoteEncoder, embedding), Classifiers(settings)
    return Studio(library, StoredShelf(library), encoders, classifiers, RayExecutor())


class Analysis:
    def __init__(self, settings: Settings, embedding: DeploymentHandle[Any]) -> None:
        self._studio = cluster_studio(settings, embedding)

    async def take_in(
        self, source: Source, declared: Content | None, progress: Progress
    ) -> VideoRecord | TouchlineError:
        return await outcome_in_thread(take_in, self._studio.library, source, declared, progress)

    async def analyze(self, video: str, progress: Progress) -> TouchlineError | None:
        return await outcome_in_thread(self._studio.analyze, video, progress)
