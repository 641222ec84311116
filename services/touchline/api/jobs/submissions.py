"""The RPCs that start a job. Whatever can be refused without doing the work is refused here."""

import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from google.longrunning.operations_proto_pb2 import Operation

from touchline.analysis.version import ANALYSIS_VERSION
from touchline.api import limits
from touchline.api.jobs.methods import JobRequest, method_of, operation_message, to_json
from touchline.api.jobs.queue import JobQueue
from touchline.api.references import check_has_content, job_using
from touchline.errors import (
    AlreadyExistsError,
    FailedPreconditionError,
    InvalidArgumentError,
    NotFoundError,
)
from touchline.storage.buckets import is_taken, object_to_import
from touchline.storage.chunks import Chunks
from touchline.storage.library import Library
from touchline.storage.records import JobRecord, operation_name
from touchline.summarization.brief import Brief
from touchline.v1.reel_pb2 import CreateReelRequest
from touchline.v1.timeline_pb2 import AnalyzeVideoRequest
from touchline.v1.transfer_pb2 import FinishUploadRequest
from touchline.v1.video_pb2 import ImportVideoRequest


@dataclass(frozen=True)
class Submissions:
    library: Library
    queue: JobQueue

    def finish_upload(self, request: FinishUploadRequest) -> Operation:
        def check() -> Sequence[str]:
            upload = self.library.uploads.get(request.name)
            received = Chunks(self.library.uploads, upload).received()
            if received < upload.content.size:
                raise FailedPreconditionError(
                    f"Only {received} of the {upload.content.size} bytes of "
                    f"{upload.display_name} have arrived; resume the upload from there."
                )
            return [upload.name, upload.content.video_name]

        return self._submit(request, check)

    def import_video(self, request: ImportVideoRequest) -> Operation:
        def check() -> Sequence[str]:
            source = object_to_import(self.library.settings, request.uri)
            if (size := source.store.size(source.key)) is None:
                raise NotFoundError(f"{request.uri} does not exist; check the bucket and key.")
            limits.check_video_size(source.name, size)
            return []

        return self._submit(request, check)

    def analyze_video(self, request: AnalyzeVideoRequest) -> Operation:
        def check() -> Sequence[str]:
            self._check_video(request.name, to_render=False)
            return [request.name]

        return self._submit(request, check)

    def create_reel(self, request: CreateReelRequest) -> Operation:
        def check() -> Sequence[str]:
            Brief(request.length if request.HasField("length") else None)
            if bool(request.match) == bool(request.parts):
                raise InvalidArgumentError("A reel needs either `match` or `parts`; give one.")
            parts = request.parts or self.library.matches.get(request.match).parts
            limits.check_part_count(len(parts))
            if request.output_uri:
                self._check_output(request.output_uri)
            for part in parts:
                self._check_video(part, to_render=request.render or bool(request.output_uri))
            return [name for name in (request.match, *parts, request.output_uri) if name]

        return self._submit(request, check)

    def _submit(self, request: JobRequest, check: Callable[[], Sequence[str]]) -> Operation:
        """`check` raises, or returns the resources that the job will use."""
        request_id = request.request_id
        limits.check_text("request_id", request_id, limits.MAX_REQUEST_ID_CHARACTERS)
        name = operation_name(request_id or os.urandom(16).hex())
        method, text = method_of(request), to_json(request)
        with self.library.changing_references():
            if earlier := self.library.jobs.find(name):
                if (earlier.method, earlier.request) != (method, text):
                    raise AlreadyExistsError(
                        f"The request_id {request_id!r} belongs to a different request; "
                        "use a new one."
                    )
                return operation_message(self.queue.adopt(earlier.name))
            job = JobRecord(name, time.time(), method, text, request_id, tuple(check()))
            return operation_message(self.queue.add(job))

    def _check_video(self, name: str, *, to_render: bool) -> None:
        video = self.library.videos.get(name)
        if to_render or not self.library.has_timeline(name, ANALYSIS_VERSION):
            check_has_content(self.library, video)

    def _check_output(self, uri: str) -> None:
        if is_taken(self.library.settings, uri) or job_using(self.library, uri):
            raise AlreadyExistsError(f"{uri} exists or is being written; choose another key.")
