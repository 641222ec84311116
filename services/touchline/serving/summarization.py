"""The `summarization` deployment: it chooses and renders reels, and trains and scores styles."""

from typing import Any

from google.protobuf.message import Message
from ray.serve.handle import DeploymentHandle

from touchline.api.plans import Task
from touchline.api.work.editor import make_reel
from touchline.api.work.tasks import perform
from touchline.errors import TouchlineError
from touchline.serving.analysis import cluster_studio
from touchline.serving.remote import outcome_in_thread
from touchline.settings import Settings
from touchline.storage.records import ReelRecord
from touchline.v1.reel_pb2 import CreateReelRequest
from touchline.work import Progress


class Summarization:
    def __init__(self, settings: Settings, embedding: DeploymentHandle[Any]) -> None:
        self._studio = cluster_studio(settings, embedding)

    async def make_reel(
        self, name: str, request: CreateReelRequest, progress: Progress
    ) -> ReelRecord | TouchlineError:
        return await outcome_in_thread(make_reel, self._studio, name, request, progress)

    async def perform(
        self, request: Task, job_id: str, progress: Progress
    ) -> Message | TouchlineError:
        return await outcome_in_thread(perform, self._studio, request, job_id, progress)
