"""The RPCs that start a job. Whatever can be refused without doing the work is refused here."""

import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from google.longrunning.operations_proto_pb2 import Operation

from touchline.analysis.version import ANALYSIS_VERSION
from touchline.api import limits
from touchline.api.briefs import brief_of, kick_offs_of
from touchline.api.jobs.methods import JobRequest, method_of, operation_message, request_of, to_json
from touchline.api.jobs.queue import JobQueue
from touchline.api.matches import stored_feed, with_its_match
from touchline.api.plans import check_request
from touchline.api.references import job_using
from touchline.errors import (
    AlreadyExistsError,
    FailedPreconditionError,
    InvalidArgumentError,
    NotFoundError,
)
from touchline.storage.buckets import is_taken, object_to_import
from touchline.storage.chunks import Chunks
from touchline.storage.library import Library
from touchline.storage.records import Content, JobRecord, operation_name
from touchline.summarization.styles.catalog import BUILT_IN
from touchline.v1.alignment_pb2 import AlignReelRequest
from touchline.v1.evaluation_pb2 import EvaluateSoccerHighRequest
from touchline.v1.file_pb2 import FinishFileUploadRequest, Folder
from touchline.v1.reel_pb2 import CreateReelRequest
from touchline.v1.style_pb2 import TrainStyleRequest
from touchline.v1.timeline_pb2 import AnalyzeVideoRequest
from touchline.v1.transfer_pb2 import FinishUploadRequest
from touchline.v1.video_pb2 import ImportVideoRequest


@dataclass(frozen=True)
class Submissions:
    library: Library
    queue: JobQueue

    def finish_upload(self, request: FinishUploadRequest) -> Operation:
        return self._submit(request, lambda: [request.name, self._whole(request.name).video_name])

    def finish_file_upload(self, request: FinishFileUploadRequest) -> Operation:
        def check() -> Sequence[str]:
            content = self._whole(request.name)
            limits.check_file_size(request.name, content.size)
            return [request.name, content.file_name]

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
            self._check_video(request.name, to_decode=False)
            return [request.name]

        return self._submit(request, check)

    def create_reel(self, request: CreateReelRequest) -> Operation:
        def check() -> Sequence[str]:
            brief_of(request)
            if bool(request.match) == bool(request.parts):
                raise InvalidArgumentError("A reel needs either `match` or `parts`; give one.")
            whole = with_its_match(self.library, request)
            limits.check_part_count(len(whole.parts))
            kick_offs_of(whole.kick_offs, len(whole.parts))
            if request.output_uri:
                self._check_output(request.output_uri)
            for part in whole.parts:
                self._check_video(part, to_decode=request.render or bool(request.output_uri))
            files = [*self._files([*whole.feed, *whole.features]), *self._style(whole.style)]
            return [*filter(None, [request.match, *whole.parts, request.output_uri]), *files]

        if not self.library.jobs.find(operation_name(request.request_id)):
            stored_feed(self.library, request.feed)  # too slow to do while holding the lock
        return self._submit(request, check)

    def align_reel(self, request: AlignReelRequest) -> Operation:
        def check() -> Sequence[str]:
            check_request(request)
            limits.check_part_count(len(request.parts))
            for video in (request.reel, *request.parts):
                self._check_video(video, to_decode=True)
            return [request.reel, *request.parts, *self._files(request.truth)]

        return self._submit(request, check)

    def train_style(self, request: TrainStyleRequest) -> Operation:
        def check() -> Sequence[str]:
            check_request(request)
            if not request.style_id:
                return self._folder(request.data)
            name = f"styles/{request.style_id}"
            if self.library.styles.find(name) or job_using(self.library, name):
                raise AlreadyExistsError(f"{name} exists; choose another name, or delete it first.")
            return [name, *self._folder(request.data)]

        return self._submit(request, check)

    def evaluate_soccer_high(self, request: EvaluateSoccerHighRequest) -> Operation:
        def check() -> Sequence[str]:
            check_request(request)
            predictions = self._files([request.predictions] if request.predictions else [])
            return [*predictions, *self._style(request.style), *self._folder(request.data)]

        return self._submit(request, check)

    def _submit(self, request: JobRequest, check: Callable[[], Sequence[str]]) -> Operation:
        """`check` raises, or returns the resources that the job will use."""
        request_id = request.request_id
        limits.check_text("request_id", request_id, limits.MAX_REQUEST_ID_CHARACTERS)
        name = operation_name(request_id or os.urandom(16).hex())
        method, text = method_of(request), to_json(request)
        with self.library.changing_references():
            if earlier := self.library.jobs.find(name):
                if earlier.method != method or request_of(earlier) != request:
                    raise AlreadyExistsError(
                        f"The request_id {request_id!r} belongs to a different request; "
                        "use a new one."
                    )
                return operation_message(self.queue.adopt(earlier.name))
            job = JobRecord(name, time.time(), method, text, request_id, tuple(check()))
            return operation_message(self.queue.add(job))

    def _whole(self, name: str) -> Content:
        upload = self.library.uploads.get(name)
        received = Chunks(self.library.uploads, upload).received()
        if received < upload.content.size:
            raise FailedPreconditionError(
                f"Only {received} of the {upload.content.size} bytes of "
                f"{upload.display_name} have arrived; resume the upload from there."
            )
        return upload.content

    def _files(self, names: Sequence[str]) -> list[str]:
        return [self.library.files.get(name).name for name in dict.fromkeys(names)]

    def _style(self, name: str) -> list[str]:
        if name in ("", *BUILT_IN):
            return []
        if name.startswith("files/"):
            return self._files([name])
        return [self.library.styles.get(name).name]

    def _folder(self, folder: Folder) -> list[str]:
        if len(folder.files) > limits.MAX_FOLDER_FILES:
            raise InvalidArgumentError(
                f"The folder has over {limits.MAX_FOLDER_FILES} files; send only what is needed."
            )
        names = {*folder.files.values(), folder.archive} - {""}
        videos = sorted(name for name in names if name.startswith("videos/"))
        for video in videos:
            self._check_video(video, to_decode=True)
        return [*videos, *self._files(sorted(names - {*videos}))]

    def _check_video(self, name: str, *, to_decode: bool) -> None:
        self.library.videos.get(name)
        if to_decode or not self.library.has_timeline(name, ANALYSIS_VERSION):
            self.library.content_of(name)

    def _check_output(self, uri: str) -> None:
        if is_taken(self.library.settings, uri) or job_using(self.library, uri):
            raise AlreadyExistsError(f"{uri} exists or is being written; choose another key.")
