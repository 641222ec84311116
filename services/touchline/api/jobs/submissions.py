"""The RPCs that start a job. Whatever can be refused without doing the work is refused here."""

import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from google.longrunning.operations_proto_pb2 import Operation

from touchline.api import limits
from touchline.api.briefs import brief_of, kick_offs_of
from touchline.api.jobs.methods import JobRequest, method_of, operation_message, request_of, to_json
from touchline.api.jobs.needs import Needs
from touchline.api.jobs.queue import JobQueue
from touchline.api.matches import stored_feed, with_its_match
from touchline.api.plans import check_request
from touchline.api.viewings import check_viewing, model_of
from touchline.errors import (
    AlreadyExistsError,
    InvalidArgumentError,
    NotFoundError,
)
from touchline.storage.buckets import object_to_import
from touchline.storage.library import Library
from touchline.storage.records import JobRecord, operation_name
from touchline.v1.alignment_pb2 import AlignReelRequest
from touchline.v1.classification_pb2 import ClassifyClipsRequest, TrainClassifierRequest
from touchline.v1.evaluation_pb2 import EvaluateSoccerHighRequest, EvaluateSoccerLensRequest
from touchline.v1.file_pb2 import FinishFileUploadRequest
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
        return self._submit(
            request, lambda: [request.name, self._needs.whole_upload(request.name).video_name]
        )

    def finish_file_upload(self, request: FinishFileUploadRequest) -> Operation:
        def check() -> Sequence[str]:
            content = self._needs.whole_upload(request.name)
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
            self._needs.check_video(request.name, to_decode=False)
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
                self._needs.check_output(request.output_uri)
            for part in whole.parts:
                self._needs.check_video(part, to_decode=request.render or bool(request.output_uri))
            files = [
                *self._needs.files([*whole.feed, *whole.features]),
                *self._needs.style(whole.style),
            ]
            return [*filter(None, [request.match, *whole.parts, request.output_uri]), *files]

        if not self.library.jobs.find(operation_name(request.request_id)):
            stored_feed(self.library, request.feed)  # too slow to do while holding the lock
        return self._submit(request, check)

    def align_reel(self, request: AlignReelRequest) -> Operation:
        def check() -> Sequence[str]:
            check_request(request)
            limits.check_part_count(len(request.parts))
            for video in (request.reel, *request.parts):
                self._needs.check_video(video, to_decode=True)
            return [request.reel, *request.parts, *self._needs.files(request.truth)]

        return self._submit(request, check)

    def train_style(self, request: TrainStyleRequest) -> Operation:
        def check() -> Sequence[str]:
            check_request(request)
            name = self._needs.free_name(self.library.styles, request.style_id)
            return [*name, *self._needs.folder(request.data)]

        return self._submit(request, check)

    def evaluate_soccer_high(self, request: EvaluateSoccerHighRequest) -> Operation:
        def check() -> Sequence[str]:
            check_request(request)
            predictions = self._needs.files([request.predictions] if request.predictions else [])
            return [
                *predictions,
                *self._needs.style(request.style),
                *self._needs.folder(request.data),
            ]

        return self._submit(request, check)

    def classify_clips(self, request: ClassifyClipsRequest) -> Operation:
        def check() -> Sequence[str]:
            check_viewing(request)
            clips = self._needs.uploads({clip.name for clip in request.clips})
            return [*clips, *self._needs.weights(model_of(request)[1])]

        return self._submit(request, check)

    def train_classifier(self, request: TrainClassifierRequest) -> Operation:
        def check() -> Sequence[str]:
            check_viewing(request)
            name = self._needs.free_name(self.library.classifiers, request.classifier_id)
            return [*name, *self._needs.folder(request.data)]

        return self._submit(request, check)

    def evaluate_soccer_lens(self, request: EvaluateSoccerLensRequest) -> Operation:
        def check() -> Sequence[str]:
            check_viewing(request)
            maps = self._needs.files([request.predictions] if request.predictions else [])
            weights = self._needs.weights(model_of(request)[1])
            return [*maps, *weights, *self._needs.folder(request.data)]

        return self._submit(request, check)

    @property
    def _needs(self) -> Needs:
        return Needs(self.library)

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
