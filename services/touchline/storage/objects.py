"""The object store's contract."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO, Protocol

from touchline.errors import NotFoundError


class MissingObjectError(NotFoundError):
    def __init__(
        self, message: str = "A stored file that this needs has been deleted; send it again."
    ) -> None:
        super().__init__(message)


class Readable(Protocol):
    def read(self, size: int = -1, /) -> bytes: ...


class ObjectStore(Protocol):
    """Bytes under keys such as `videos/1f0c.json`. A store pickles, and any thread may use it."""

    def put(self, key: str, stream: Readable, size: int) -> None:
        """Store the stream's `size` bytes: all of them, or nothing if reading raises."""

    def read(self, key: str, offset: int = 0, length: int | None = None) -> bytes:
        """A range of an object, cut short at its end. Raises `MissingObjectError`."""

    def open(self, key: str) -> BinaryIO:
        """A buffered, seekable stream. Raises `MissingObjectError`."""

    def size(self, key: str) -> int | None:
        """None when there is no such object."""

    def keys(self, prefix: str, after: str = "") -> Iterator[str]:
        """The keys under a prefix that ends with a slash, in order, starting past `after`."""

    def delete(self, key: str) -> None:
        """Deleting what is not there is no error."""


def put_bytes(store: ObjectStore, key: str, data: bytes) -> None:
    store.put(key, io.BytesIO(data), len(data))


def delete_under(store: ObjectStore, prefix: str) -> None:
    for key in store.keys(prefix):
        store.delete(key)


@dataclass(frozen=True)
class StoredFile:
    """An object as a source of video, which any worker can open."""

    store: ObjectStore
    key: str
    name: str

    def open(self) -> BinaryIO:
        return self.store.open(self.key)
