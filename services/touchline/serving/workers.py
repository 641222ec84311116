"""A job's heavy steps, handed to the deployments that do them."""

import os
from dataclasses import dataclass, field
from typing import Any

from google.protobuf.message import Message
from ray.serve.handle import DeploymentHandle

from touchline.api.plans import Task
from touchline.api.viewings import Viewing
from touchline.errors import CancelledError
from touchline.media.source import Source
from touchline.serving.metrics import Metrics
from touchline.serving.remote import ask
from touchline.serving.reporting import Reporter
from touchline.storage.records import Content, ReelRecord, VideoRecord
from touchline.v1.reel_pb2 import CreateReelRequest
from touchline.work import Progress


@dataclass(frozen=True)
class RemoteWorkers:
    analysis: DeploymentHandle[Any]
    summarization: DeploymentHandle[Any]
    classification: DeploymentHandle[Any]
    metrics: Metrics
    _listeners: dict[str, Progress] = field(default_factory=dict)

    def take_in(self, source: Source, declared: Content | None, progress: Progress) -> VideoRecord:
        video: VideoRecord = self._step(self.analysis, "take_in", progress, source, declared)
        return video

    def analyze(self, video: VideoRecord, progress: Progress) -> None:
        self._step(self.analysis, "analyze", progress, video.name)
        self.metrics.video_seconds.labels("analysis").inc(video.duration)

    def make_reel(self, name: str, request: CreateReelRequest, progress: Progress) -> ReelRecord:
        record: ReelRecord = self._step(self.summarization, "make_reel", progress, name, request)
        if record.content:
            self.metrics.video_seconds.labels("render").inc(record.reel.duration)
        return record

    def perform(self, request: Task | Viewing, job_id: str, progress: Progress) -> Message:
        deployment = self.classification if isinstance(request, Viewing) else self.summarization
        response: Message = self._step(deployment, "perform", progress, request, job_id)
        return response

    def report(self, ticket: str, stage: str, done: float) -> bool:
        """Pass on a worker's progress, and say whether it should go on."""
        try:
            self._listeners[ticket](stage, done)
        except (KeyError, CancelledError):
            return False
        return True

    def _step(
        self, deployment: DeploymentHandle[Any], method: str, progress: Progress, *arguments: Any
    ) -> Any:
        ticket = os.urandom(16).hex()
        with self.metrics.timing_stages(progress) as self._listeners[ticket]:
            try:
                return ask(deployment, method, *arguments, Reporter(ticket))
            finally:
                del self._listeners[ticket]
