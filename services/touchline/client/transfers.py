"""Files to and from a server, in chunks that can be sent again."""

import tempfile
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import accumulate, chain
from pathlib import Path
from typing import TypeVar

from touchline.api import limits
from touchline.api.paths import check_reel_name
from touchline.client.connection import Connection
from touchline.errors import (
    DataLossError,
    NotFoundError,
)
from touchline.media.source import is_video_name
from touchline.settings import Settings
from touchline.storage.checksums import measure
from touchline.storage.disk import check_writable, replacing
from touchline.storage.local_files import ChecksumCache, LocalFile
from touchline.storage.records import Content
from touchline.v1 import (
    file_pb2,
    transfer_pb2,
    video_pb2,
)
from touchline.work import Progress, ThreadExecutor, ignore_progress

Stored = TypeVar("Stored", video_pb2.Video, file_pb2.File)

_TRANSFERS = ThreadExecutor(4)  # several chunks in flight keep a distant link full
_SMALL_FILE_BYTES = 1024**2


class Transfers(Connection):
    def __init__(self, address: str, *, token: str = "", home: Path | None = None) -> None:
        """Connect to `HOST:PORT`, or through TLS to `https://HOST:PORT`.

        Files' checksums are remembered under `home`, which defaults to `TOUCHLINE_HOME`.
        """
        super().__init__(address, token)
        self._checksums = ChecksumCache(home or Settings.from_environment().home)

    def upload(self, path: str | Path, *, progress: Progress = ignore_progress) -> video_pb2.Video:
        """Send what the server lacks of a video: all of it, the rest of it, or nothing."""
        return self._send(LocalFile.at(path), video_pb2.Video(), progress)

    def upload_file(
        self, path: str | Path, *, progress: Progress = ignore_progress
    ) -> file_pb2.File:
        """The same for anything else, such as an event feed."""
        return self._send(LocalFile.at(path), file_pb2.File(), progress)

    def download(
        self, name: str, output: str | Path, *, progress: Progress = ignore_progress
    ) -> None:
        """Save any resource that has bytes. `output` appears only once its checksum is right."""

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

    def _put_videos(self, files: Sequence[LocalFile], progress: Progress) -> list[str]:
        for file in files:  # a bad second half is refused before the first is sent
            limits.check_video_size(file.name, file.stamp.size)
        return [self._send(file, video_pb2.Video(), progress).name for file in files]

    def _put_file(self, file: LocalFile, progress: Progress) -> str:
        if file.stamp.size > limits.MAX_FILE_BYTES and is_video_name(file.name):
            return self._send(file, video_pb2.Video(), progress).name
        return self._send(file, file_pb2.File(), progress).name

    def _put_files(self, files: Mapping[str, LocalFile], progress: Progress) -> file_pb2.Folder:
        from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

        sizes = sorted((file.stamp.size, path) for path, file in files.items())
        totals = accumulate(size for size, _ in sizes)
        small = {
            path
            for (size, path), total in zip(sizes, totals, strict=True)
            if size <= _SMALL_FILE_BYTES and total <= limits.MAX_ARCHIVE_BYTES // 2
        }
        large = {
            path: self._put_file(files[path], progress) for path in sorted(files.keys() - small)
        }
        if not small:
            return file_pb2.Folder(files=large)
        with tempfile.TemporaryDirectory() as scratch:
            with ZipFile(packed := Path(scratch, "folder.zip"), "w") as archive:
                for path in sorted(small):  # undated, so that the server knows a repeat
                    with files[path].open() as stream:
                        archive.writestr(ZipInfo(path), stream.read(), ZIP_DEFLATED, 1)
            return file_pb2.Folder(
                files=large, archive=self.upload_file(packed, progress=progress).name
            )

    def _send(self, file: LocalFile, result: Stored, progress: Progress) -> Stored:
        as_file = isinstance(result, file_pb2.File)
        (limits.check_file_size if as_file else limits.check_video_size)(file.name, file.stamp.size)
        content = self._checksums.measure(file, partial(progress, "reading"))
        start = transfer_pb2.StartUploadRequest(
            display_name=Path(file.name).name,
            size_bytes=content.size,
            sha256=content.sha256,
            as_file=as_file,
        )
        with suppress(NotFoundError):  # another sender of the same file finished first
            return self._upload(file, start, result, progress)
        return self._upload(file, start, result, progress)

    def _upload(
        self,
        file: LocalFile,
        start: transfer_pb2.StartUploadRequest,
        result: Stored,
        progress: Progress,
    ) -> Stored:
        started = self._call(self._service.StartUpload, start)
        if not started.HasField("upload"):
            result.MergeFromString(
                (started.file if start.as_file else started.video).SerializeToString()
            )
            return result
        upload = started.upload

        def write(offset: int) -> int:
            with file.open() as stream:
                stream.seek(offset)
                data = stream.read(upload.chunk_bytes)
            request = transfer_pb2.WriteUploadRequest(name=upload.name, offset=offset, data=data)
            self._call(self._service.WriteUpload, request)
            return offset + len(data)

        progress("uploading", upload.received_bytes / upload.size_bytes)
        offsets = range(upload.received_bytes, upload.size_bytes, upload.chunk_bytes)
        with closing(_TRANSFERS.map(write, offsets)) as ends:
            for sent in ends:
                progress("uploading", sent / upload.size_bytes)
        finish = (
            file_pb2.FinishFileUploadRequest if start.as_file else transfer_pb2.FinishUploadRequest
        )
        return self._perform(finish(name=upload.name), result, progress)
