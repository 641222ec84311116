"""What runs inside Serve's gRPC proxy."""

import logging
from typing import Any

import grpc
from google.longrunning.operations_pb2_grpc import add_OperationsServicer_to_server
from grpc_health.v1.health_pb2_grpc import add_HealthServicer_to_server
from ray.serve._private import proxy
from ray.serve._private.grpc_util import get_grpc_response_status
from ray.serve._private.proxy_request_response import ResponseStatus
from ray.serve.exceptions import RequestCancelledError

from touchline.v1.service_pb2_grpc import add_TouchlineServiceServicer_to_server


def add_services(servicer: Any, server: Any) -> None:
    add_TouchlineServiceServicer_to_server(servicer, server)
    add_OperationsServicer_to_server(servicer, server)  # type: ignore[no-untyped-call]
    add_HealthServicer_to_server(servicer, server)  # type: ignore[no-untyped-call]
    proxy.get_grpc_response_status = _status_without_traceback  # type: ignore[attr-defined,assignment]
    logging.getLogger("asyncio").addFilter(_is_not_a_dropped_stream)


def _is_not_a_dropped_stream(record: logging.LogRecord) -> bool:
    """When a caller stops watching, Serve abandons a task, and asyncio logs that as a fault."""
    return not (record.exc_info and isinstance(record.exc_info[1], RequestCancelledError))


def _status_without_traceback(error: BaseException, *context: Any) -> ResponseStatus:
    """The ingress catches all that it can, but Serve would describe the ingress's own death."""
    status = get_grpc_response_status(error, *context)
    if status.code in (grpc.StatusCode.INTERNAL, grpc.StatusCode.UNAVAILABLE):
        message = "The server lost the process that had this request; try again."
        return ResponseStatus(code=grpc.StatusCode.UNAVAILABLE, is_error=True, message=message)
    return status
