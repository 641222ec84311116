"""The RPCs of `google.longrunning.Operations` that answer at once."""

import time
from contextlib import suppress
from dataclasses import dataclass

from google.longrunning.operations_proto_pb2 import (
    CancelOperationRequest,
    DeleteOperationRequest,
    GetOperationRequest,
    ListOperationsRequest,
    ListOperationsResponse,
    Operation,
)
from google.protobuf.empty_pb2 import Empty

from touchline.api.jobs.methods import operation_message
from touchline.api.jobs.queue import JobQueue
from touchline.api.limits import OPERATION_LIFE_SECONDS
from touchline.api.paging import page
from touchline.errors import FailedPreconditionError, InvalidArgumentError, NotFoundError
from touchline.storage.library import Library
from touchline.storage.records import UNFINISHED

_FILTERS = {"": "", "done=false": UNFINISHED}


@dataclass(frozen=True)
class Operations:
    library: Library
    queue: JobQueue

    def get_operation(self, request: GetOperationRequest) -> Operation:
        return operation_message(self.queue.get(request.name))

    def list_operations(self, request: ListOperationsRequest) -> ListOperationsResponse:
        if (tag := _FILTERS.get(request.filter.replace(" ", ""))) is None:
            raise InvalidArgumentError("The only filter is `done=false`; give that, or none.")
        jobs, token = page(self.library.jobs, request, tag)
        return ListOperationsResponse(
            operations=[operation_message(self.queue.state_of(job)) for job in jobs],
            next_page_token=token,
        )

    def cancel_operation(self, request: CancelOperationRequest) -> Empty:
        self.queue.cancel(request.name)
        return Empty()

    def delete_operation(self, request: DeleteOperationRequest) -> Empty:
        with self.library.changing_references():
            job = self.library.jobs.get(request.name)
            if job.ended is None:
                raise FailedPreconditionError(f"{job.name} has not ended; cancel it first.")
            self.library.jobs.delete(job.name)
        return Empty()


def forget_old_operations(library: Library) -> None:
    for job in library.jobs.scan():
        if job.ended is not None and time.time() - job.ended > OPERATION_LIFE_SECONDS:
            with suppress(NotFoundError):
                library.jobs.delete(job.name)
