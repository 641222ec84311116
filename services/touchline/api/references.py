"""Checks that what a request deletes is not needed."""

from touchline.errors import FailedPreconditionError
from touchline.storage.library import Library
from touchline.storage.records import JobRecord


def job_using(library: Library, resource: str) -> JobRecord | None:
    return next(library.jobs.scan(tag=resource), None)


def check_no_job_uses(library: Library, resource: str) -> None:
    if job := job_using(library, resource):
        raise FailedPreconditionError(
            f"{resource} is in use by {job.name}; wait for that to end, or cancel it."
        )
