"""Carrying errors between Ray's processes."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from ray.exceptions import RayError, RayTaskError
from ray.serve.exceptions import RayServeException
from ray.serve.handle import DeploymentHandle

from touchline.api.faults import fit_for_caller
from touchline.errors import TouchlineError, UnavailableError

Result = TypeVar("Result")

# Serve bounds the requests in flight. asyncio's own pool would stop at six on a small machine.
_threads = ThreadPoolExecutor(256, thread_name_prefix="touchline")


def outcome_of(function: Callable[..., Result], *arguments: Any) -> Result | TouchlineError:
    """Errors travel as values: Ray would wrap a raised one, and log it as a crash."""
    try:
        return function(*arguments)
    except Exception as error:
        return fit_for_caller(error)


async def outcome_in_thread(
    function: Callable[..., Result], *arguments: Any
) -> Result | TouchlineError:
    """Blocking work, off the replica's event loop."""
    return await asyncio.wrap_future(_threads.submit(outcome_of, function, *arguments))


def unwrap(outcome: Result | TouchlineError) -> Result:
    if isinstance(outcome, TouchlineError):
        raise outcome
    return outcome


def ask(handle: DeploymentHandle[Any], method: str, *arguments: Any) -> Any:
    with surviving_workers():
        return unwrap(getattr(handle, method).remote(*arguments).result())


async def ask_async(handle: DeploymentHandle[Any], method: str, *arguments: Any) -> Any:
    with surviving_workers():
        return unwrap(await getattr(handle, method).remote(*arguments))


@contextmanager
def surviving_workers() -> Iterator[None]:
    """Serve does not retry a request whose process died, so mark it as one to try again."""
    try:
        yield
    except (RayError, RayServeException) as error:
        if isinstance(error, RayTaskError) and not isinstance(error.cause, RayError):
            raise
        raise UnavailableError(
            "A worker process stopped; try again, and if it recurs check the video and the "
            "server's memory."
        ) from error
