"""The `ingress` deployment: it checks each caller, routes the RPC and sets its status."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import grpc
from google.longrunning import operations_proto_pb2 as longrunning
from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import Message
from grpc_health.v1 import health_pb2
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from ray.serve.grpc_util import RayServegRPCContext
from ray.serve.handle import DeploymentHandle
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from touchline.api.access import check_token
from touchline.api.faults import fit_for_caller
from touchline.api.health import Health, watch_health
from touchline.api.jobs.watching import wait_operation, watch_operation
from touchline.api.routes import CHANGES_REFERENCES, resource_routes, routes_of
from touchline.errors import UnauthenticatedError, UnavailableError
from touchline.serving.metrics import Answered
from touchline.serving.remote import ask_async, outcome_in_thread, unwrap
from touchline.settings import Settings
from touchline.storage.library import Library
from touchline.v1 import service_pb2

_TOUCHLINE = service_pb2.DESCRIPTOR.services_by_name["TouchlineService"]
_OPERATIONS = longrunning.DESCRIPTOR.services_by_name["Operations"]
_HEALTH = health_pb2.DESCRIPTOR.services_by_name["Health"]
_COUNT_SECONDS = 2


class Ingress:
    """Serve calls the method that has the RPC's name. Those are added below the class."""

    def __init__(self, settings: Settings, jobs: DeploymentHandle[Any]) -> None:
        library = Library(settings)
        self._token = settings.token
        self._jobs = jobs
        self._health = Health(library)
        self._routes = resource_routes(library) | routes_of(self._health)
        self._answered: list[Answered] = []
        self._counting = asyncio.create_task(self._keep_counting())

    async def __call__(self, request: Request) -> Response:
        """Plain HTTP, for Prometheus."""
        try:
            check_token(self._token, request.headers.get("authorization", ""))
            if request.url.path != "/metrics":
                return PlainTextResponse("Only /metrics is served here.\n", 404)
            await self._send_counts()
            exposition = await ask_async(self._jobs, "metrics")
            return Response(exposition, media_type=CONTENT_TYPE_PLAIN_0_0_4)
        except UnauthenticatedError as error:
            return PlainTextResponse(f"{error}\n", 401, {"WWW-Authenticate": "Bearer"})
        except Exception as error:
            return PlainTextResponse(f"{fit_for_caller(error)}\n", 503)

    async def _answer(self, method: str, request: Any) -> Any:
        if method == "WaitOperation":
            return await wait_operation(self._get_operation, request)
        if method in self._routes and method not in CHANGES_REFERENCES:
            return unwrap(await outcome_in_thread(self._routes[method], request))
        return await ask_async(self._jobs, "answer", method, request)

    def _stream(self, method: str, request: Any) -> AsyncIterator[Message]:
        if method == "WatchOperation":
            return watch_operation(self._get_operation, request)
        return watch_health(self._health, request)

    async def _get_operation(self, name: str) -> longrunning.Operation:
        request = longrunning.GetOperationRequest(name=name)
        operation: longrunning.Operation = await ask_async(
            self._jobs, "answer", "GetOperation", request
        )
        return operation

    def _admit(self, method: str, context: RayServegRPCContext) -> None:
        if method not in _HEALTH.methods_by_name:  # probes cannot present a token
            check_token(self._token, dict(context.invocation_metadata()).get("authorization", ""))

    @contextmanager
    def _handling(self, method: str, context: RayServegRPCContext) -> Iterator[None]:
        """Turn any error into a status, since Serve would send its traceback to the caller."""
        started, code = time.monotonic(), "CANCELLED"
        try:
            yield
            code = "OK"
        except Exception as error:
            refusal = fit_for_caller(error)
            code = refusal.code
            context.set_code(grpc.StatusCode[code])
            context.set_details(str(refusal))
        finally:
            self._answered.append(Answered(method, code, time.monotonic() - started))

    async def _keep_counting(self) -> None:
        while True:
            await asyncio.sleep(_COUNT_SECONDS)
            with suppress(UnavailableError):
                await self._send_counts()

    async def _send_counts(self) -> None:
        answered, self._answered = self._answered, []
        if answered:
            await ask_async(self._jobs, "count", answered)


def _unary(method: str) -> Callable[..., Awaitable[Any]]:
    async def handle(self: Ingress, request: Message, grpc_context: RayServegRPCContext) -> Any:
        with self._handling(method, grpc_context):
            self._admit(method, grpc_context)
            return await self._answer(method, request)
        return Empty()  # Serve passes the status on only beside a message

    return handle


def _streaming(method: str) -> Callable[..., AsyncIterator[Message]]:
    async def handle(
        self: Ingress, request: Message, grpc_context: RayServegRPCContext
    ) -> AsyncIterator[Message]:
        with self._handling(method, grpc_context):
            self._admit(method, grpc_context)
            async for response in self._stream(method, request):
                yield response
            return
        raise StreamRefusedError  # with a status set, Serve sends that and no message

    return handle


class StreamRefusedError(Exception):
    """Ends a stream whose status has been set."""


for _rpc in (*_TOUCHLINE.methods, *_OPERATIONS.methods, *_HEALTH.methods):
    setattr(Ingress, _rpc.name, (_streaming if _rpc.server_streaming else _unary)(_rpc.name))
