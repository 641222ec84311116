"""The steps of each kind of job. Every job is safe to run again after an interruption."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from google.protobuf.message import Message

from touchline.api.jobs.methods import request_of, to_json
from touchline.api.messages import reel_message, video_message
from touchline.api.timelines import analyze_once
from touchline.api.work.order import ReelOrder
from touchline.errors import InvalidArgumentError, TouchlineError
from touchline.media.source import Source
from touchline.storage.buckets import object_to_import
from touchline.storage.chunks import Chunks
from touchline.storage.library import Library
from touchline.storage.records import Content, JobRecord, ReelRecord, VideoRecord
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

    def analyze(self, video: VideoRecord, source: Source, progress: Progress) -> None: ...

    def make_reel(self, order: ReelOrder, progress: Progress) -> ReelRecord: ...


@dataclass(frozen=True)
class JobRunner:
    library: Library
    workers: Workers

    def __call__(self, job: JobRecord, progress: Progress) -> str:
        response: Message
        match request := request_of(job):
            case FinishUploadRequest():
                response = video_message(self.library, self._finish_upload(job, progress))
            case ImportVideoRequest():
                source = object_to_import(self.library.settings, request.uri)
                response = video_message(self.library, self.workers.take_in(source, None, progress))
            case AnalyzeVideoRequest():
                response = video_message(self.library, self._analyze(request.name, progress))
            case CreateReelRequest():
                response = reel_message(self._create_reel(job, request, progress))
        return to_json(response)

    def _finish_upload(self, job: JobRecord, progress: Progress) -> VideoRecord:
        upload_name, video_name = job.resources
        uploads = self.library.uploads
        with self.library.locks.hold(upload_name, lambda: progress("waiting for the same file", 0)):
            upload = uploads.find(upload_name)
            if upload is None:  # an earlier try, or another caller, has finished it
                return self.library.videos.get(video_name)
            try:
                video = self.workers.take_in(Chunks(uploads, upload), upload.content, progress)
            except InvalidArgumentError:
                uploads.delete(upload_name)  # resuming from these chunks could never succeed
                raise
            uploads.delete(upload_name)
            return video

    def _analyze(self, name: str, progress: Progress) -> VideoRecord:
        video = self.library.videos.get(name)
        source = self.library.video_file(video)
        analyze_once(
            self.library, name, lambda: self.workers.analyze(video, source, progress), progress
        )
        return video

    def _create_reel(
        self, job: JobRecord, request: CreateReelRequest, progress: Progress
    ) -> ReelRecord:
        # The same for each try, but not for a later job that reuses a forgotten request_id.
        name = "reels/" + hashlib.sha256(f"{job.name} {job.created}".encode()).hexdigest()[:32]
        if reel := self.library.reels.find(name):
            return reel
        order = ReelOrder(
            name=name,
            match=request.match,
            parts=tuple(request.parts or self.library.matches.get(request.match).parts),
            length=request.length if request.HasField("length") else None,
            render=request.render or bool(request.output_uri),
            output_uri=request.output_uri,
        )
        for part in order.parts:
            self._analyze(part, progress)
        try:
            return self.workers.make_reel(order, progress)
        except Exception:
            with suppress(TouchlineError):
                if not self.library.reels.find(name):
                    self.library.reels.delete_files(name)
            raise
