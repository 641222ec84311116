"""Errors that a user can act on. Each holds one sentence that names the cause and the remedy."""

from typing import ClassVar


class TouchlineError(Exception):
    """The message is shown to callers as it is, so it holds no server path, URL or secret."""

    code: ClassVar[str] = "INTERNAL"
    """The name of the gRPC status code."""


class InvalidArgumentError(TouchlineError):
    code = "INVALID_ARGUMENT"


class NotFoundError(TouchlineError):
    code = "NOT_FOUND"


class FailedPreconditionError(TouchlineError):
    code = "FAILED_PRECONDITION"


class UnavailableError(TouchlineError):
    code = "UNAVAILABLE"


class AlreadyExistsError(TouchlineError):
    code = "ALREADY_EXISTS"


class UnauthenticatedError(TouchlineError):
    code = "UNAUTHENTICATED"


class PermissionDeniedError(TouchlineError):
    code = "PERMISSION_DENIED"


class ResourceExhaustedError(TouchlineError):
    code = "RESOURCE_EXHAUSTED"


class OutOfRangeError(TouchlineError):
    code = "OUT_OF_RANGE"


class DataLossError(TouchlineError):
    code = "DATA_LOSS"


class CancelledError(TouchlineError):
    code = "CANCELLED"


class DeadlineExceededError(TouchlineError):
    code = "DEADLINE_EXCEEDED"


def error_for(code: str, message: str) -> TouchlineError:
    """The error that a status code's name stands for."""
    kinds = {kind.code: kind for kind in TouchlineError.__subclasses__()}
    return kinds.get(code, TouchlineError)(message)
