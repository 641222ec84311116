"""A job's heavy steps, handed to the deployments that do them."""

import os
from dataclasses import dataclass, field
from typing import Any

from ray.serve.handle import DeploymentHandle

from touchline.api.work.order import ReelOrder
from touchline.errors import CancelledError
from touchline.media.source import Source
from touchline.serving.metrics import Metrics
from touchline.serving.remote import ask
from touchline.serving.reporting import Reporter
from touchline.storage.records import Content, ReelRecord, VideoRecord
from touchline.work import Progress


@dataclass(frozen=True)
class RemoteWorkers:
    analysis: DeploymentHandle[Any]
    summarization: DeploymentHandle[Any]
    metrics: Metrics
    _listeners: dict[str, Progress] = field(default_factory=dict)

    def take_in(self, source: Source, declared: Content | None, progress: Progress) -> VideoRecord:
        video: VideoRecord = self._step(self.analysis, "take_in", progress, source, declared)
        return video

    def analyze(self, video: VideoRecord, source: Source, progress: Progress) -> None:
        self._step(self.analysis, "analyze", progress, video, source)
        self.metrics.video_seconds.labels("analysis").inc(video.duration)

    def make_reel(self, order: ReelOrder, progress: Progress) -> ReelRecord:
        record: ReelRecord = self._step(self.summarization, "make_reel", progress, order)
        if record.content:
            self.metrics.video_seconds.labels("render").inc(record.reel.duration)
        return record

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
