"""The steps of each kind of job. Every job is safe to run again after an interruption."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from google.protobuf.message import Message

from touchline.api.jobs.methods import request_of, to_json
from touchline.api.matches import with_its_match
from touchline.api.messages import file_message, reel_message, video_message
from touchline.api.plans import Task
from touchline.api.timelines import analyze_once
from touchline.api.viewings import Viewing
from touchline.api.work.intake import take_in_file
from touchline.errors import InvalidArgumentError, TouchlineError
from touchline.media.source import Source
from touchline.storage.buckets import object_to_import
from touchline.storage.chunks import Chunks
from touchline.storage.collection import Collection, Stored
from touchline.storage.library import Library
from touchline.storage.records import Content, JobRecord, ReelRecord, VideoRecord
from touchline.v1.file_pb2 import FinishFileUploadRequest
from touchline.v1.reel_pb2 import CreateReelRequest
from touchline.v1.timeline_pb2 import AnalyzeVideoRequest
from touchline.v1.transfer_pb2 import FinishUploadRequest
from touchline.v1.video_pb2 import ImportVideoRequest
from touchline.work import Progress


class Workers(Protocol):
    """Whoever does the steps in `api.work`. Raises `UnavailableError` to have a job retried."""

    def take_in(
        self, source: Source, declared: Content | None, progress: Progress
    ) -> VideoRecord: ...

    def analyze(self, video: VideoRecord, progress: Progress) -> None: ...

    def make_reel(
        self, name: str, request: CreateReelRequest, progress: Progress
    ) -> ReelRecord: ...

    def perform(self, request: Task | Viewing, job_id: str, progress: Progress) -> Message: ...


@dataclass(frozen=True)
class JobRunner:
    library: Library
    workers: Workers

    def __call__(self, job: JobRecord, progress: Progress) -> str:
        library, workers = self.library, self.workers
        # The same for each try, but not for a later job that reuses a forgotten request_id.
        job_id = hashlib.sha256(f"{job.name} {job.created}".encode()).hexdigest()[:32]
        response: Message
        match request := request_of(job):
            case FinishUploadRequest():
                video = self._finish_upload(job, library.videos, workers.take_in, progress)
                response = video_message(library, video)
            case FinishFileUploadRequest():
                take_in = partial(take_in_file, library)
                response = file_message(self._finish_upload(job, library.files, take_in, progress))
            case ImportVideoRequest():
                source = object_to_import(library.settings, request.uri)
                response = video_message(library, workers.take_in(source, None, progress))
            case AnalyzeVideoRequest():
                response = video_message(library, self._analyze(request.name, progress))
            case CreateReelRequest():
                response = reel_message(self._create_reel(f"reels/{job_id}", request, progress))
            case _:
                response = workers.perform(request, job_id, progress)
        return to_json(response)

    def _finish_upload(
        self,
        job: JobRecord,
        records: Collection[Stored],
        take_in: Callable[[Source, Content, Progress], Stored],
        progress: Progress,
    ) -> Stored:
        upload_name, name = job.resources
        uploads = self.library.uploads
        with self.library.locks.hold(upload_name, lambda: progress("waiting for the same file", 0)):
            upload = uploads.find(upload_name)
            if upload is None:  # an earlier try, or another caller, has finished it
                return records.get(name)
            try:
                record = take_in(Chunks(uploads, upload), upload.content, progress)
            except InvalidArgumentError:
                uploads.delete(upload_name)  # resuming from these chunks could never succeed
                raise
            uploads.delete(upload_name)
            return record

    def _analyze(self, name: str, progress: Progress) -> VideoRecord:
        video = self.library.videos.get(name)
        analyze_once(self.library, name, lambda: self.workers.analyze(video, progress), progress)
        return video

    def _create_reel(self, name: str, request: CreateReelRequest, progress: Progress) -> ReelRecord:
        if reel := self.library.reels.find(name):
            return reel
        request = with_its_match(self.library, request)
        for part in request.parts:
            self._analyze(part, progress)
        try:
            return self.workers.make_reel(name, request, progress)
        except Exception:
            with suppress(TouchlineError):
                if not self.library.reels.find(name):
                    self.library.reels.delete_files(name)
            raise
