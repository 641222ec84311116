"""The `jobs` deployment. It has one replica, which owns the job records and the locks."""

import asyncio
from contextlib import ExitStack
from typing import Any

import google.longrunning.operations_pb2  # noqa: F401  # an Operation pickles by this module's name
from google.protobuf.message import Message
from ray.serve.handle import DeploymentHandle

from touchline.api.jobs.operations import Operations, forget_old_operations
from touchline.api.jobs.queue import JobQueue
from touchline.api.jobs.runner import JobRunner
from touchline.api.jobs.submissions import Submissions
from touchline.api.routes import resource_routes, routes_of
from touchline.serving.metrics import Answered, Metrics
from touchline.serving.remote import outcome_in_thread
from touchline.serving.workers import RemoteWorkers
from touchline.settings import Settings
from touchline.storage.library import Library

_TIDY_SECONDS = 24 * 3600


class Jobs:
    def __init__(
        self,
        settings: Settings,
        analysis: DeploymentHandle[Any],
        summarization: DeploymentHandle[Any],
        classification: DeploymentHandle[Any],
    ) -> None:
        library = Library(settings)
        # Held for life: a killed server's replica can outlast it, and must not share the queue.
        self._ownership = ExitStack()
        self._ownership.enter_context(library.locks.hold("jobs"))
        self._metrics = Metrics()
        self._workers = RemoteWorkers(analysis, summarization, classification, self._metrics)
        runner = JobRunner(library, self._workers)
        self._queue = JobQueue(library.jobs, runner, threads=settings.running_jobs)
        self._routes = resource_routes(library) | routes_of(
            Submissions(library, self._queue), Operations(library, self._queue)
        )
        self._tidying = asyncio.create_task(self._tidy(library))

    async def answer(self, method: str, request: Message) -> Any:
        return await outcome_in_thread(self._routes[method], request)

    async def report(self, ticket: str, stage: str, done: float) -> bool:
        return self._workers.report(ticket, stage, done)

    async def count(self, answered: list[Answered]) -> None:
        self._metrics.count(answered)

    async def metrics(self) -> bytes:
        return self._metrics.exposition()

    async def close(self) -> None:
        await outcome_in_thread(self._queue.close)
        self._ownership.close()

    async def __del__(self) -> None:
        """Serve calls this when it stops the replica in good order."""
        await self.close()

    @staticmethod
    async def _tidy(library: Library) -> None:
        while True:
            await outcome_in_thread(forget_old_operations, library)
            await asyncio.sleep(_TIDY_SECONDS)
