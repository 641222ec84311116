"""The RPCs that wait on an operation. They are coroutines, so a watcher costs no thread."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress

from google.longrunning.operations_proto_pb2 import Operation, WaitOperationRequest

from touchline.v1.operation_pb2 import WatchOperationRequest

GetOperation = Callable[[str], Awaitable[Operation]]

_FIRST_PAUSE_SECONDS = 0.02
_LONGEST_PAUSE_SECONDS = 0.5
_LONGEST_WAIT_SECONDS = 600


async def watch_operation(
    get: GetOperation, request: WatchOperationRequest
) -> AsyncIterator[Operation]:
    latest, pause = await get(request.name), _FIRST_PAUSE_SECONDS
    yield latest
    while not latest.done:
        await asyncio.sleep(pause)
        pause = min(pause * 1.3, _LONGEST_PAUSE_SECONDS)
        if (operation := await get(request.name)) != latest:
            latest = operation
            yield latest


async def wait_operation(get: GetOperation, request: WaitOperationRequest) -> Operation:
    """The operation when it is done, or as it stands when the time is up."""
    asked = request.timeout.seconds + request.timeout.nanos / 1e9
    seconds = asked if request.HasField("timeout") else _LONGEST_WAIT_SECONDS
    changes = watch_operation(get, WatchOperationRequest(name=request.name))
    latest = await anext(changes)
    with suppress(TimeoutError):
        async with asyncio.timeout(min(seconds, _LONGEST_WAIT_SECONDS)):
            async for operation in changes:
                latest = operation
    return latest
