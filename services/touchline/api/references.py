"""Checks that what a request needs is there, and that what it deletes is not needed."""

from touchline.errors import FailedPreconditionError
from touchline.storage.library import Library
from touchline.storage.records import JobRecord, VideoRecord


def job_using(library: Library, resource: str) -> JobRecord | None:
    return next(library.jobs.scan(tag=resource), None)


def check_no_job_uses(library: Library, resource: str) -> None:
    if job := job_using(library, resource):
        raise FailedPreconditionError(
            f"{resource} is in use by {job.name}; wait for that to end, or cancel it."
        )


def check_has_content(library: Library, video: VideoRecord) -> None:
    if not library.has_content(video):
        raise FailedPreconditionError(
            f"The content of {video.display_name} is not stored here; upload it first."
        )
