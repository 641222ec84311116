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
