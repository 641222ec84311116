"""The whole API in one process, with the real steps and real weights."""

import hashlib
import threading
import time
from functools import cache

from google.longrunning.operations_proto_pb2 import GetOperationRequest
from google.rpc import code_pb2

from touchline.api.jobs.operations import Operations
from touchline.api.jobs.queue import JobQueue
from touchline.api.jobs.runner import JobRunner
from touchline.api.jobs.submissions import Submissions
from touchline.api.routes import resource_routes, routes_of
from touchline.api.work.classifiers import Classifiers
from touchline.api.work.editor import make_reel
from touchline.api.work.intake import take_in
from touchline.api.work.shelf import StoredShelf
from touchline.api.work.studio import Studio
from touchline.api.work.tasks import perform
from touchline.embedding.catalog import Encoders
from touchline.errors import error_for
from touchline.settings import Settings
from touchline.storage.library import Library
from touchline.v1.transfer_pb2 import FinishUploadRequest, StartUploadRequest, WriteUploadRequest
from touchline.v1.video_pb2 import Video
from touchline.work import ThreadExecutor


def until(condition, seconds=300):
    """The first true value of `condition`. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


@cache
def _encoders():
    return Encoders(Settings.from_environment().encoder_folder)


class Workers:
    """Counts its analyses, and holds them back while `may_analyze` is clear."""

    def __init__(self, library):
        self.library = library
        self.studio = Studio(
            library,
            StoredShelf(library),
            _encoders(),
            Classifiers(library.settings),
            ThreadExecutor(),
        )
        self.analyses = 0
        self.may_analyze = threading.Event()
        self.may_analyze.set()

    def take_in(self, source, declared, progress):
        return take_in(self.library, source, declared, progress)

    def analyze(self, video, progress):
        self.analyses += 1
        while not self.may_analyze.wait(0.02):
            progress("Held", 0.5)
        self.studio.analyze(video.name, progress)

    def make_reel(self, name, request, progress):
        return make_reel(self.studio, name, request, progress)

    def perform(self, request, job_id, progress):
        return perform(self.studio, request, job_id, progress)


class Service:
    def __init__(self, settings, **queue_options):
        self.library = library = Library(settings)
        self.workers = Workers(library)
        runner = JobRunner(library, self.workers)
        self.queue = JobQueue(library.jobs, runner, threads=2, **queue_options)
        self.routes = resource_routes(library) | routes_of(
            Submissions(library, self.queue), Operations(library, self.queue)
        )

    def __call__(self, request):
        return self.routes[request.DESCRIPTOR.name.removesuffix("Request")](request)

    def result(self, operation, kind):
        request = GetOperationRequest(name=operation.name)
        until(lambda: self(request).done)
        operation, response = self(request), kind()
        if operation.HasField("error"):
            raise error_for(code_pb2.Code.Name(operation.error.code), operation.error.message)
        assert operation.response.Unpack(response)
        return response

    def start_upload(self, data, name="clip.mp4"):
        sha256 = hashlib.sha256(data).hexdigest()
        return self(StartUploadRequest(display_name=name, size_bytes=len(data), sha256=sha256))

    def send(self, upload, data):
        for offset in range(upload.received_bytes, len(data), upload.chunk_bytes):
            chunk = data[offset : offset + upload.chunk_bytes]
            self(WriteUploadRequest(name=upload.name, offset=offset, data=chunk))
        return self.result(self(FinishUploadRequest(name=upload.name)), Video)

    def upload(self, data, name="clip.mp4"):
        return self.send(self.start_upload(data, name).upload, data)

    def stored_keys(self):
        """Everything but the records of finished operations."""
        folders = ("data/", "tags/", "videos/", "uploads/", "matches/", "reels/")
        return [key for folder in folders for key in self.library.store.keys(folder)]
