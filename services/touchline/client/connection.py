"""Calls to a server, and the operations that they start."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, Self, TypeVar

import grpc
from google.longrunning import operations_pb2_grpc
from google.longrunning import operations_proto_pb2 as longrunning
from google.protobuf.message import Message
from google.rpc import code_pb2

from touchline.api import limits
from touchline.api.paging import every_item
from touchline.errors import (
    CancelledError,
    InvalidArgumentError,
    TouchlineError,
    UnavailableError,
    error_for,
)
from touchline.storage.records import operation_name
from touchline.v1.operation_pb2 import OperationMetadata, WatchOperationRequest
from touchline.v1.service_pb2_grpc import TouchlineServiceStub
from touchline.work import Progress, ignore_progress

Result = TypeVar("Result", bound=Message)

_CALL_SECONDS = 300
_CANCEL_SECONDS = 5
_RECONNECT_SECONDS = 120
_UNANSWERED = ("UNAVAILABLE", "DEADLINE_EXCEEDED", "UNIMPLEMENTED")
# Every call is safe to repeat, since each request that starts work carries a request_id.
_RETRY_POLICY = {
    "maxAttempts": 5,
    "initialBackoff": "0.1s",
    "maxBackoff": "2s",
    "backoffMultiplier": 2,
    "retryableStatusCodes": ["UNAVAILABLE"],
}
_CHANNEL_OPTIONS = {
    "grpc.service_config": json.dumps(
        {"methodConfig": [{"name": [{}], "retryPolicy": _RETRY_POLICY}]}
    ),
    "grpc.per_rpc_retry_buffer_size": limits.MAX_MESSAGE_BYTES,
    "grpc.max_receive_message_length": limits.MAX_MESSAGE_BYTES,
    "grpc.max_reconnect_backoff_ms": 2000,
    "grpc.keepalive_time_ms": 360_000,  # servers drop a client that pings within five minutes
}


class Connection:
    def __init__(self, address: str, token: str) -> None:
        self._address = address
        self._channel = _open_channel(address)
        self._service = TouchlineServiceStub(self._channel)
        self._operations = operations_pb2_grpc.OperationsStub(self._channel)  # type: ignore[no-untyped-call]
        self._metadata = (("authorization", f"Bearer {token}"),) if token else ()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._channel.close()

    def get_operation(self, name: str) -> longrunning.Operation:
        request = longrunning.GetOperationRequest(name=name)
        operation: longrunning.Operation = self._call(self._operations.GetOperation, request)
        return operation

    def list_operations(self, *, unfinished: bool = False) -> Iterator[longrunning.Operation]:
        request = longrunning.ListOperationsRequest(filter="done=false" if unfinished else "")
        return self._list("operations", request)

    def cancel_operation(self, name: str) -> None:
        request = longrunning.CancelOperationRequest(name=name)
        self._call(self._operations.CancelOperation, request, _CANCEL_SECONDS)

    def wait(self, name: str, result: Result, *, progress: Progress = ignore_progress) -> Result:
        """Follow an operation to its end, across a restart of the server, and fill in `result`."""
        for operation in self._watch(name):
            metadata = OperationMetadata.FromString(operation.metadata.value)
            if not operation.done:
                progress(metadata.stage, metadata.progress)
        if operation.HasField("error"):
            raise error_for(code_pb2.Code.Name(operation.error.code), operation.error.message)
        if not operation.response.Unpack(result):
            raise TypeError(f"{name} holds a {operation.response.TypeName()}.")
        return result

    def call(self, method: str, request: Message) -> Any:
        """Any unary RPC by name, such as `CreateReel` to start a job without waiting for it."""
        stub = self._operations if hasattr(self._operations, method) else self._service
        return self._call(getattr(stub, method), request)

    def _perform(self, request: Any, result: Result, progress: Progress) -> Result:
        """Start a job and wait for it. Ctrl-C cancels it, and so does a `progress` that raises."""
        request.request_id = request.request_id or new_id()
        method = request.DESCRIPTOR.name.removesuffix("Request")
        try:
            return self.wait(self.call(method, request).name, result, progress=progress)
        except BaseException as error:
            # After a lost connection the job runs on, and its request_id finds it again.
            if not isinstance(error, TouchlineError) or isinstance(error, CancelledError):
                with suppress(TouchlineError):
                    self.cancel_operation(operation_name(request.request_id))
            raise

    def _watch(self, name: str) -> Iterator[longrunning.Operation]:
        """Ends with the operation that is done."""
        lost_at = None
        while True:
            changes = self._service.WatchOperation(
                WatchOperationRequest(name=name), metadata=self._metadata
            )
            try:
                with self._translating():
                    for operation in changes:
                        lost_at = None
                        yield operation
                return
            except UnavailableError:
                lost_at = lost_at or time.monotonic()
                if time.monotonic() - lost_at > _RECONNECT_SECONDS:
                    raise
            finally:
                changes.cancel()
            time.sleep(1)

    def _list(self, plural: str, request: Any) -> Iterator[Any]:
        return every_item(partial(self.call, f"List{plural.title()}"), request, plural)

    def _call(
        self,
        rpc: "grpc.UnaryUnaryMultiCallable[Any, Result]",
        request: Message,
        seconds: float = _CALL_SECONDS,
    ) -> Result:
        with self._translating():
            return rpc(request, timeout=seconds, metadata=self._metadata)

    @contextmanager
    def _translating(self) -> Iterator[None]:
        try:
            yield
        except grpc.RpcError as error:
            code, details = error.code().name, error.details() or ""
            # Serve returns a request_id with every answer, so without one the words are gRPC's.
            answered = any(item.key == "request_id" for item in error.trailing_metadata() or ())
            if not answered and code in _UNANSWERED:
                details = (
                    f"No Touchline server is answering at {self._address}; check the address, "
                    "and that `touchline serve` is running."
                )
            raise error_for(code, details) from None


def _open_channel(address: str) -> grpc.Channel:
    target = address.removeprefix("https://")
    host, _, port = target.rpartition(":")
    if not host or "/" in host or not port.isdecimal() or not 0 < int(port) < 65536:
        raise InvalidArgumentError(
            f"{address!r} is not a server's address; give HOST:PORT, or https://HOST:PORT for TLS."
        )
    on_this_machine = host in ("localhost", "127.0.0.1", "[::1]")
    options = [*_CHANNEL_OPTIONS.items(), ("grpc.enable_http_proxy", int(not on_this_machine))]
    if target != address:
        return grpc.secure_channel(target, grpc.ssl_channel_credentials(), options)
    return grpc.insecure_channel(target, options)


def new_id() -> str:
    return os.urandom(16).hex()
