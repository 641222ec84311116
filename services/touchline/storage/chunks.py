"""An upload's chunks, each an object of its own until the upload is finished."""

from dataclasses import dataclass
from typing import BinaryIO

from touchline.storage.collection import Collection
from touchline.storage.objects import put_bytes
from touchline.storage.ranges import open_ranges
from touchline.storage.records import UploadRecord


@dataclass(frozen=True)
class Chunks:
    """Also a source of video: the chunks read as one file."""

    uploads: Collection[UploadRecord]
    upload: UploadRecord

    @property
    def name(self) -> str:
        return self.upload.display_name

    def write(self, offset: int, data: bytes) -> None:
        put_bytes(self.uploads.store, self._key(offset), data)

    def received(self) -> int:
        """The offset of the first missing byte."""
        offset = 0
        for key in self.uploads.store.keys(self.uploads.file_key(self.upload.name, "")):
            if key != self._key(offset):
                break
            offset += self.upload.chunk_size
        return min(offset, self.upload.content.size)

    def open(self) -> BinaryIO:
        return open_ranges(self.upload.content.size, self._read)

    def _read(self, offset: int, length: int) -> bytes:
        inside = offset % self.upload.chunk_size
        return self.uploads.store.read(self._key(offset - inside), inside, length)

    def _key(self, offset: int) -> str:
        return self.uploads.file_key(self.upload.name, f"{offset:015}")
