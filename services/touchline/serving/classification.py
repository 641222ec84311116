"""The `classification` deployment: it holds the classifiers, which all its jobs share."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import Any

from google.protobuf.message import Message
from ray import serve
from ray.serve.handle import DeploymentHandle

from touchline.api.viewings import Viewing
from touchline.api.work.tasks import perform
from touchline.classification.classifier import Attribution, Classifier, Clip, Method, Verdict
from touchline.errors import TouchlineError
from touchline.media.source import Source
from touchline.serving.analysis import cluster_studio
from touchline.serving.remote import outcome_in_thread, unwrap
from touchline.settings import Settings
from touchline.work import Progress

BATCH_CLIPS = 8

Request = tuple[Classifier, Clip]
Outcome = Verdict | TouchlineError


class Classification:
    def __init__(self, settings: Settings, embedding: DeploymentHandle[Any]) -> None:
        studio, loop = cluster_studio(settings, embedding), asyncio.get_running_loop()

        def submit(request: Request) -> Future[Outcome]:
            return asyncio.run_coroutine_threadsafe(self._classify(request), loop)

        def shared(model: str, weights: Mapping[str, Source]) -> Classifier:
            return _Shared(studio.classifiers(model, weights), submit)

        self._studio = replace(studio, classifiers=shared)

    async def perform(
        self, request: Viewing, job_id: str, progress: Progress
    ) -> Message | TouchlineError:
        return await outcome_in_thread(perform, self._studio, request, job_id, progress)

    @serve.batch(max_batch_size=BATCH_CLIPS, batch_wait_timeout_s=0.01)
    async def _classify(self, requests: list[Request]) -> list[Outcome]:
        outcomes: dict[int, Outcome] = {}
        for classifier in {id(classifier): classifier for classifier, _ in requests}.values():
            own = {i: clip for i, (asked, clip) in enumerate(requests) if asked is classifier}
            found = await outcome_in_thread(classifier.classify, [*own.values()])
            verdicts = [found] * len(own) if isinstance(found, TouchlineError) else found
            outcomes.update(zip(own, verdicts, strict=True))
        return [outcomes[index] for index in range(len(requests))]


@dataclass(frozen=True)
class _Shared:
    """A classifier whose clips go through the model together with those of other jobs."""

    classifier: Classifier
    submit: Callable[[Request], Future[Outcome]]

    @property
    def labels(self) -> tuple[str, ...]:
        return self.classifier.labels

    def classify(self, clips: Sequence[Clip]) -> list[Verdict]:
        waiting = [self.submit((self.classifier, clip)) for clip in clips]
        return [unwrap(future.result()) for future in waiting]

    def explain(self, clip: Clip, label: str | None, method: Method) -> tuple[Verdict, Attribution]:
        return self.classifier.explain(clip, label, method)
