"""The RPC that reads stored files by range."""

from dataclasses import dataclass

from touchline.api.limits import DOWNLOAD_CHUNK_BYTES
from touchline.api.references import check_has_content
from touchline.errors import FailedPreconditionError, OutOfRangeError
from touchline.storage.library import Library
from touchline.storage.objects import StoredFile
from touchline.storage.records import Content
from touchline.v1.transfer_pb2 import DownloadRequest, DownloadResponse


@dataclass(frozen=True)
class Downloads:
    library: Library

    def download(self, request: DownloadRequest) -> DownloadResponse:
        file, content = self._file(request.name)
        if not 0 <= request.offset <= content.size or request.length < 0:
            raise OutOfRangeError(
                f"The offset is {request.offset} and the length {request.length}; give an offset "
                f"from 0 to {content.size} and a length that is not negative."
            )
        length = min(request.length or DOWNLOAD_CHUNK_BYTES, DOWNLOAD_CHUNK_BYTES)
        return DownloadResponse(
            data=file.store.read(file.key, request.offset, length),
            size_bytes=content.size,
            sha256=content.sha256,
        )

    def _file(self, name: str) -> tuple[StoredFile, Content]:
        if name.startswith("videos/"):
            video = self.library.videos.get(name)
            check_has_content(self.library, video)
            return self.library.video_file(video), video.content
        reel = self.library.reels.get(name)
        if reel.content is None:
            raise FailedPreconditionError(
                f"{name} has no file; only a reel that has segments and was created with "
                "`render` has one."
            )
        return self.library.reel_file(name), reel.content
