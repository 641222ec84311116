"""The RPCs of `grpc.health.v1.Health`. The server is healthy while its store answers."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass

from grpc_health.v1.health_pb2 import (
    HealthCheckRequest,
    HealthCheckResponse,
    HealthListRequest,
    HealthListResponse,
)

from touchline.errors import NotFoundError, TouchlineError
from touchline.storage.library import Library

_SERVICES = ("", "touchline.v1.TouchlineService", "google.longrunning.Operations")
_WATCH_SECONDS = 2


@dataclass(frozen=True)
class Health:
    library: Library

    def check(self, request: HealthCheckRequest) -> HealthCheckResponse:
        if request.service not in _SERVICES:
            raise NotFoundError("The server has no such service; leave the name empty.")
        try:
            self.library.store.size("health")
        except TouchlineError:
            return HealthCheckResponse(status=HealthCheckResponse.NOT_SERVING)
        return HealthCheckResponse(status=HealthCheckResponse.SERVING)

    def list(self, request: HealthListRequest) -> HealthListResponse:
        status = self.check(HealthCheckRequest())
        return HealthListResponse(statuses=dict.fromkeys(_SERVICES, status))


async def watch_health(
    health: Health, request: HealthCheckRequest
) -> AsyncIterator[HealthCheckResponse]:
    latest = None
    while True:
        try:
            status = await asyncio.to_thread(health.check, request)
        except NotFoundError:
            status = HealthCheckResponse(status=HealthCheckResponse.SERVICE_UNKNOWN)
        if status != latest:
            latest = status
            yield status
        await asyncio.sleep(_WATCH_SECONDS)
