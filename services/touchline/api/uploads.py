"""The RPCs that bring a video or a file in, chunk by chunk.

Chunks travel in unary calls, not in a stream: any replica can take any chunk, a retry is safe,
and Ray Serve cannot tell a stream that was cancelled from one that finished.
"""

import re
import time
from contextlib import suppress
from dataclasses import dataclass

from google.protobuf.empty_pb2 import Empty

from touchline.api import limits
from touchline.api.messages import file_message, timestamp, video_message
from touchline.api.paging import page
from touchline.api.references import check_no_job_uses, job_using
from touchline.errors import InvalidArgumentError, NotFoundError, ResourceExhaustedError
from touchline.storage.chunks import Chunks
from touchline.storage.library import Library
from touchline.storage.records import Content, UploadRecord
from touchline.v1.transfer_pb2 import (
    DeleteUploadRequest,
    ListUploadsRequest,
    ListUploadsResponse,
    StartUploadRequest,
    StartUploadResponse,
    Upload,
    WriteUploadRequest,
)


@dataclass(frozen=True)
class Uploads:
    library: Library

    def start_upload(self, request: StartUploadRequest) -> StartUploadResponse:
        limits.check_text("display_name", request.display_name)
        display_name = request.display_name or "The upload"
        check_size = limits.check_file_size if request.as_file else limits.check_video_size
        check_size(display_name, request.size_bytes)
        if not re.fullmatch(r"[0-9a-fA-F]{64}", request.sha256):
            raise InvalidArgumentError(
                "sha256 is not a checksum; give the whole file's SHA-256 as 64 hexadecimal digits."
            )
        content = Content(request.size_bytes, request.sha256.lower())
        if stored := self._already_stored(content, request.as_file):
            return stored
        earlier = self.library.uploads.find(content.upload_name)
        if not earlier:
            self._make_room()
        chunk_size = earlier.chunk_size if earlier else limits.UPLOAD_CHUNK_BYTES
        upload = UploadRecord(content.upload_name, time.time(), display_name, content, chunk_size)
        self.library.uploads.save(upload)
        return StartUploadResponse(upload=self._message(upload))

    def write_upload(self, request: WriteUploadRequest) -> Empty:
        upload = self.library.uploads.get(request.name)
        size, offset = upload.content.size, request.offset
        if not 0 <= offset < size or offset % upload.chunk_size:
            raise InvalidArgumentError(
                f"The offset is {offset}; give a multiple of {upload.chunk_size} below {size}."
            )
        if len(request.data) != (expected := min(upload.chunk_size, size - offset)):
            raise InvalidArgumentError(
                f"The chunk at {offset} has {len(request.data)} bytes; send {expected}."
            )
        Chunks(self.library.uploads, upload).write(offset, request.data)
        if not self.library.uploads.find(upload.name):  # deleted meanwhile, so leave no orphan
            self.library.uploads.delete_files(upload.name)
        return Empty()

    def list_uploads(self, request: ListUploadsRequest) -> ListUploadsResponse:
        uploads, token = page(self.library.uploads, request)
        return ListUploadsResponse(uploads=map(self._message, uploads), next_page_token=token)

    def delete_upload(self, request: DeleteUploadRequest) -> Empty:
        name = self.library.uploads.checked(request.name)
        with self.library.changing_references():
            check_no_job_uses(self.library, name)
            self.library.uploads.delete(name)
        return Empty()

    def _already_stored(self, content: Content, as_file: bool) -> StartUploadResponse | None:
        if as_file:
            file = self.library.files.find(content.file_name)
            if file and file.content == content:
                return StartUploadResponse(file=file_message(file))
        else:
            video = self.library.videos.find(content.video_name)
            if video and video.content == content and self.library.has_content(video):
                return StartUploadResponse(video=video_message(self.library, video))
        return None

    def _make_room(self) -> None:
        """Discard the uploads that have expired, and refuse a new one if too many remain."""
        still_open = 0
        for upload in self.library.uploads.scan():
            if time.time() < _expiry(upload) or job_using(self.library, upload.name):
                still_open += 1
            else:
                with suppress(NotFoundError):
                    self.library.uploads.delete(upload.name)
        if still_open >= limits.MAX_OPEN_UPLOADS:
            raise ResourceExhaustedError(
                f"{still_open} uploads are unfinished, which is the limit; finish or delete one."
            )

    def _message(self, upload: UploadRecord) -> Upload:
        return Upload(
            name=upload.name,
            display_name=upload.display_name,
            size_bytes=upload.content.size,
            sha256=upload.content.sha256,
            chunk_bytes=upload.chunk_size,
            received_bytes=Chunks(self.library.uploads, upload).received(),
            expire_time=timestamp(_expiry(upload)),
        )


def _expiry(upload: UploadRecord) -> float:
    return upload.created + limits.UPLOAD_LIFE_SECONDS
