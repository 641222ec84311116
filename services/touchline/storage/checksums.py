"""Reading a stream while working out its size and SHA-256."""

import hashlib
import io
from collections.abc import Callable
from typing import BinaryIO

from touchline.errors import DataLossError
from touchline.storage.objects import Readable
from touchline.storage.records import Content

_READ_BYTES = 4 * 1024 * 1024


def measure(stream: BinaryIO, on_share: Callable[[float], None] = lambda share: None) -> Content:
    size = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    digest = hashlib.sha256()
    while data := stream.read(_READ_BYTES):
        digest.update(data)
        on_share(stream.tell() / max(size, stream.tell()))
    return Content(stream.tell(), digest.hexdigest())


class VerifyingReader:
    """Raises in place of giving the last bytes of the wrong content, so a store keeps none."""

    def __init__(
        self, stream: Readable, expected: Content, name: str, on_share: Callable[[float], None]
    ) -> None:
        self._stream = stream
        self._expected = expected
        self._name = name
        self._on_share = on_share
        self._digest = hashlib.sha256()
        self._count = 0

    def read(self, size: int = -1, /) -> bytes:
        data = self._stream.read(size)
        self._digest.update(data)
        self._count += len(data)
        at_end = not data or self._count >= self._expected.size
        if at_end and Content(self._count, self._digest.hexdigest()) != self._expected:
            raise DataLossError(
                f"{self._name} changed or was damaged while it was being copied; try again."
            )
        self._on_share(self._count / self._expected.size)
        return data
