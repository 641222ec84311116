"""The RPC that reads stored files by range."""

from dataclasses import dataclass

from touchline.api.limits import DOWNLOAD_CHUNK_BYTES
from touchline.errors import OutOfRangeError
from touchline.storage.library import Library
from touchline.v1.transfer_pb2 import DownloadRequest, DownloadResponse


@dataclass(frozen=True)
class Downloads:
    library: Library

    def download(self, request: DownloadRequest) -> DownloadResponse:
        file, content = self.library.content_of(request.name)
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
