"""A worker's progress, sent to the owner of its job."""

import time
from dataclasses import dataclass
from functools import cache
from typing import Any

from ray import serve
from ray.serve.handle import DeploymentHandle

from touchline.api.jobs.queue import CANCELLED
from touchline.errors import CancelledError
from touchline.serving.remote import ask

_REPORT_SECONDS = 0.25


@dataclass
class Reporter:
    """A `Progress` that stops the work when the owner no longer wants it.

    That is so after a cancellation, and after the owner restarts and has forgotten the ticket.
    """

    ticket: str
    _stage: str = ""
    _sent: float = 0.0

    def __call__(self, stage: str, done: float) -> None:
        if stage == self._stage and done < 1 and time.monotonic() - self._sent < _REPORT_SECONDS:
            return
        self._stage, self._sent = stage, time.monotonic()
        if not ask(_jobs(), "report", self.ticket, stage, done):
            raise CancelledError(CANCELLED)


@cache
def _jobs() -> DeploymentHandle[Any]:
    """Found by name, since binding it would put a cycle in the application's graph."""
    return serve.get_deployment_handle("jobs")
