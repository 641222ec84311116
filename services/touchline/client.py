"""A typed Python client for a Touchline server.

    with Client("127.0.0.1:50051") as client:
        reel = client.highlights("match.mp4", length=180, output="reel.mp4")

A refusal is raised as the `touchline.errors` class for its status code.
"""

import json
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Self, TypeVar

import grpc
from google.longrunning import operations_pb2_grpc
from google.longrunning import operations_proto_pb2 as longrunning
from google.protobuf.message import Message
from google.rpc import code_pb2

from touchline.api import limits
from touchline.api.files import Paths, check_reel_name, files_for_reel
from touchline.api.paging import every_item
from touchline.errors import (
    CancelledError,
    DataLossError,
    InvalidArgumentError,
    NotFoundError,
    TouchlineError,
    UnavailableError,
    error_for,
)
from touchline.settings import Settings
from touchline.storage.checksums import measure
from touchline.storage.disk import check_writable, replacing
from touchline.storage.local_files import ChecksumCache, LocalFile
from touchline.storage.records import Content, operation_name
from touchline.v1 import match_pb2, reel_pb2, timeline_pb2, transfer_pb2, video_pb2
from touchline.v1.operation_pb2 import OperationMetadata, WatchOperationRequest
from touchline.v1.service_pb2_grpc import TouchlineServiceStub
from touchline.work import Progress, ThreadExecutor, ignore_progress

Result = TypeVar("Result", bound=Message)

_TRANSFERS = ThreadExecutor(4)  # several chunks in flight keep a distant link full
_CALL_SECONDS = 300
_CANCEL_SECONDS = 5
_RECONNECT_SECONDS = 120
_UNANSWERED = ("UNAVAILABLE", "DEADLINE_EXCEEDED", "UNIMPLEMENTED")
# Every call is safe to repeat, since each request that starts work carries a request_id.
_RETRY_POLICY = {
    "maxAttempts": 5,
    "initialBackoff": "0.1s",
    "maxBackoff": "2s",
    "backoffMultiplier": 2,
    "retryableStatusCodes": ["UNAVAILABLE"],
}
_CHANNEL_OPTIONS = {
    "grpc.service_config": json.dumps(
        {"methodConfig": [{"name": [{}], "retryPolicy": _RETRY_POLICY}]}
    ),
    "grpc.per_rpc_retry_buffer_size": limits.MAX_MESSAGE_BYTES,
    "grpc.max_receive_message_length": limits.MAX_MESSAGE_BYTES,
    "grpc.max_reconnect_backoff_ms": 2000,
    "grpc.keepalive_time_ms": 360_000,  # servers drop a client that pings within five minutes
}


class Client:
    def __init__(self, address: str, *, token: str = "", home: Path | None = None) -> None:
        """Connect to `HOST:PORT`, or through TLS to `https://HOST:PORT`.

        Files' checksums are remembered under `home`, which defaults to `TOUCHLINE_HOME`.
        """
        self._address = address
        self._channel = _open_channel(address)
        self._service = TouchlineServiceStub(self._channel)
        self._operations = operations_pb2_grpc.OperationsStub(self._channel)  # type: ignore[no-untyped-call]
        self._metadata = (("authorization", f"Bearer {token}"),) if token else ()
        self._checksums = ChecksumCache(home or Settings.from_environment().home)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._channel.close()

    # From files to results

    def analyze_file(
        self, path: str | Path, *, progress: Progress = ignore_progress
    ) -> timeline_pb2.Timeline:
        return self.analyze(self.upload(path, progress=progress).name, progress=progress)

    def highlights(
        self,
        paths: Paths,
        *,
        length: float | None = None,
        output: str | Path | None = None,
        progress: Progress = ignore_progress,
    ) -> reel_pb2.Reel:
        """Upload a match, whole or in parts, choose its reel, and save it if it has segments."""
        videos = self._upload_all(files_for_reel(paths, length, output), progress)
        parts = [video.name for video in videos]
        reel = self.create_reel(parts=parts, length=length, render=bool(output), progress=progress)
        if output and reel.segments:
            self.download(reel.name, output, progress=progress)
        return reel

    # Videos

    def upload(self, path: str | Path, *, progress: Progress = ignore_progress) -> video_pb2.Video:
        """Send what the server lacks of a file: all of it, the rest of it, or nothing."""
        return self._upload_all([LocalFile.at(path)], progress)[0]

    def import_video(
        self, uri: str, *, request_id: str = "", progress: Progress = ignore_progress
    ) -> video_pb2.Video:
        request = video_pb2.ImportVideoRequest(uri=uri, request_id=request_id)
        return self._run("ImportVideo", request, video_pb2.Video(), progress)

    def analyze(
        self, video: str, *, request_id: str = "", progress: Progress = ignore_progress
    ) -> timeline_pb2.Timeline:
        request = timeline_pb2.AnalyzeVideoRequest(name=video, request_id=request_id)
        self._run("AnalyzeVideo", request, video_pb2.Video(), progress)
        return self.get_timeline(video)

    def get_timeline(self, video: str) -> timeline_pb2.Timeline:
        return self._call(self._service.GetTimeline, timeline_pb2.GetTimelineRequest(video=video))

    def get_video(self, name: str) -> video_pb2.Video:
        return self._call(self._service.GetVideo, video_pb2.GetVideoRequest(name=name))

    def list_videos(self) -> Iterator[video_pb2.Video]:
        return self._list("videos", video_pb2.ListVideosRequest())

    def delete_video(self, name: str) -> None:
        self._call(self._service.DeleteVideo, video_pb2.DeleteVideoRequest(name=name))

    def download(
        self, name: str, output: str | Path, *, progress: Progress = ignore_progress
    ) -> None:
        """Save a video or a rendered reel. `output` appears only once its checksum is right."""

        def read(offset: int, length: int = 0) -> transfer_pb2.DownloadResponse:
            request = transfer_pb2.DownloadRequest(name=name, offset=offset, length=length)
            return self._call(self._service.Download, request)

        check_writable(output)
        if name.startswith("reels/"):
            check_reel_name(output)
        first = read(0)
        content = Content(first.size_bytes, first.sha256)
        offsets = range(len(first.data), content.size, len(first.data) or 1)
        with (
            replacing(Path(output)) as draft,
            draft.open("w+b") as file,
            closing(_TRANSFERS.map(read, offsets)) as rest,
        ):
            for response in chain([first], rest):
                file.write(response.data)
                progress("downloading", file.tell() / content.size)
            if measure(file) != content:
                raise DataLossError(
                    f"{name} does not match its checksum; try again, and if that fails, delete it "
                    "and make it again."
                )

    # Matches

    def create_match(
        self,
        parts: str | Sequence[str],
        *,
        match_id: str = "",
        display_name: str = "",
        asset_id: str = "",
    ) -> match_pb2.Match:
        match = match_pb2.Match(parts=_names(parts), display_name=display_name, asset_id=asset_id)
        request = match_pb2.CreateMatchRequest(match=match, match_id=match_id or _new_id())
        return self._call(self._service.CreateMatch, request)

    def get_match(self, name: str) -> match_pb2.Match:
        return self._call(self._service.GetMatch, match_pb2.GetMatchRequest(name=name))

    def list_matches(self, *, asset_id: str = "") -> Iterator[match_pb2.Match]:
        return self._list("matches", match_pb2.ListMatchesRequest(asset_id=asset_id))

    def delete_match(self, name: str, *, force: bool = False) -> None:
        self._call(self._service.DeleteMatch, match_pb2.DeleteMatchRequest(name=name, force=force))

    # Reels

    def create_reel(
        self,
        *,
        match: str = "",
        parts: str | Sequence[str] = (),
        length: float | None = None,
        render: bool = False,
        output_uri: str = "",
        request_id: str = "",
        progress: Progress = ignore_progress,
    ) -> reel_pb2.Reel:
        request = reel_pb2.CreateReelRequest(
            match=match,
            parts=_names(parts),
            length=length,
            render=render,
            output_uri=output_uri,
            request_id=request_id,
        )
        return self._run("CreateReel", request, reel_pb2.Reel(), progress)

    def get_reel(self, name: str) -> reel_pb2.Reel:
        return self._call(self._service.GetReel, reel_pb2.GetReelRequest(name=name))

    def list_reels(self, *, match: str = "") -> Iterator[reel_pb2.Reel]:
        return self._list("reels", reel_pb2.ListReelsRequest(match=match))

    def delete_reel(self, name: str) -> None:
        self._call(self._service.DeleteReel, reel_pb2.DeleteReelRequest(name=name))

    # Operations

    def get_operation(self, name: str) -> longrunning.Operation:
        request = longrunning.GetOperationRequest(name=name)
        operation: longrunning.Operation = self._call(self._operations.GetOperation, request)
        return operation

    def list_operations(self, *, unfinished: bool = False) -> Iterator[longrunning.Operation]:
        request = longrunning.ListOperationsRequest(filter="done=false" if unfinished else "")
        return self._list("operations", request)

    def cancel_operation(self, name: str) -> None:
        request = longrunning.CancelOperationRequest(name=name)
        self._call(self._operations.CancelOperation, request, _CANCEL_SECONDS)

    def wait(self, name: str, result: Result, *, progress: Progress = ignore_progress) -> Result:
        """Follow an operation to its end, across a restart of the server, and fill in `result`."""
        for operation in self._watch(name):
            metadata = OperationMetadata.FromString(operation.metadata.value)
            if not operation.done:
                progress(metadata.stage, metadata.progress)
        if operation.HasField("error"):
            raise error_for(code_pb2.Code.Name(operation.error.code), operation.error.message)
        if not operation.response.Unpack(result):
            raise TypeError(f"{name} holds a {operation.response.TypeName()}.")
        return result

    def call(self, method: str, request: Message) -> Any:
        """Any unary RPC by name, such as `CreateReel` to start a job without waiting for it."""
        stub = self._operations if hasattr(self._operations, method) else self._service
        return self._call(getattr(stub, method), request)

    def _upload_all(self, files: Sequence[LocalFile], progress: Progress) -> list[video_pb2.Video]:
        for file in files:  # a bad second half is refused before the first is sent
            limits.check_video_size(file.name, file.stamp.size)
        videos = []
        for file in files:
            content = self._checksums.measure(file, partial(progress, "reading"))
            try:
                videos.append(self._upload(file, content, progress))
            except NotFoundError:  # another sender of the same file finished first
                videos.append(self._upload(file, content, progress))
        return videos

    def _upload(self, file: LocalFile, content: Content, progress: Progress) -> video_pb2.Video:
        start = transfer_pb2.StartUploadRequest(
            display_name=Path(file.name).name, size_bytes=content.size, sha256=content.sha256
        )
        started = self._call(self._service.StartUpload, start)
        if started.HasField("video"):
            return started.video
        upload = started.upload

        def write(offset: int) -> int:
            with file.open() as stream:
                stream.seek(offset)
                data = stream.read(upload.chunk_bytes)
            request = transfer_pb2.WriteUploadRequest(name=upload.name, offset=offset, data=data)
            self._call(self._service.WriteUpload, request)
            return offset + len(data)

        progress("uploading", upload.received_bytes / content.size)
        offsets = range(upload.received_bytes, content.size, upload.chunk_bytes)
        with closing(_TRANSFERS.map(write, offsets)) as ends:
            for sent in ends:
                progress("uploading", sent / content.size)
        finish = transfer_pb2.FinishUploadRequest(name=upload.name)
        return self._run("FinishUpload", finish, video_pb2.Video(), progress)

    def _run(self, method: str, request: Any, result: Result, progress: Progress) -> Result:
        """Start a job and wait for it. Ctrl-C cancels it, and so does a `progress` that raises."""
        request.request_id = request.request_id or _new_id()
        try:
            return self.wait(self.call(method, request).name, result, progress=progress)
        except BaseException as error:
            # After a lost connection the job runs on, and its request_id finds it again.
            if not isinstance(error, TouchlineError) or isinstance(error, CancelledError):
                with suppress(TouchlineError):
                    self.cancel_operation(operation_name(request.request_id))
            raise

    def _watch(self, name: str) -> Iterator[longrunning.Operation]:
        """Ends with the operation that is done."""
        lost_at = None
        while True:
            changes = self._service.WatchOperation(
                WatchOperationRequest(name=name), metadata=self._metadata
            )
            try:
                with self._translating():
                    for operation in changes:
                        lost_at = None
                        yield operation
                return
            except UnavailableError:
                lost_at = lost_at or time.monotonic()
                if time.monotonic() - lost_at > _RECONNECT_SECONDS:
                    raise
            finally:
                changes.cancel()
            time.sleep(1)

    def _list(self, plural: str, request: Any) -> Iterator[Any]:
        return every_item(partial(self.call, f"List{plural.title()}"), request, plural)

    def _call(
        self,
        rpc: "grpc.UnaryUnaryMultiCallable[Any, Result]",
        request: Message,
        seconds: float = _CALL_SECONDS,
    ) -> Result:
        with self._translating():
            return rpc(request, timeout=seconds, metadata=self._metadata)

    @contextmanager
    def _translating(self) -> Iterator[None]:
        try:
            yield
        except grpc.RpcError as error:
            code, details = error.code().name, error.details() or ""
            # Serve returns a request_id with every answer, so without one the words are gRPC's.
            answered = any(item.key == "request_id" for item in error.trailing_metadata() or ())
            if not answered and code in _UNANSWERED:
                details = (
                    f"No Touchline server is answering at {self._address}; check the address, "
                    "and that `touchline serve` is running."
                )
            raise error_for(code, details) from None


def _open_channel(address: str) -> grpc.Channel:
    target = address.removeprefix("https://")
    host, _, port = target.rpartition(":")
    if not host or "/" in host or not port.isdecimal() or not 0 < int(port) < 65536:
        raise InvalidArgumentError(
            f"{address!r} is not a server's address; give HOST:PORT, or https://HOST:PORT for TLS."
        )
    on_this_machine = host in ("localhost", "127.0.0.1", "[::1]")
    options = [*_CHANNEL_OPTIONS.items(), ("grpc.enable_http_proxy", int(not on_this_machine))]
    if target != address:
        return grpc.secure_channel(target, grpc.ssl_channel_credentials(), options)
    return grpc.insecure_channel(target, options)


def _names(names: str | Sequence[str]) -> Sequence[str]:
    """A lone name is a sequence too, of its characters."""
    return [names] if isinstance(names, str) else names


def _new_id() -> str:
    return os.urandom(16).hex()
