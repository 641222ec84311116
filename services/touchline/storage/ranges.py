"""A seekable stream over anything that can be read by range."""

import io
from collections.abc import Callable
from typing import TYPE_CHECKING, BinaryIO

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_BUFFER_BYTES = 2 * 1024 * 1024  # several seconds of broadcast video for each round trip


def open_ranges(size: int, read: Callable[[int, int], bytes]) -> BinaryIO:
    """`read(offset, length)` is asked only for bytes that exist, and may return fewer."""
    return io.BufferedReader(_Ranges(size, read), _BUFFER_BYTES)


class _Ranges(io.RawIOBase):
    def __init__(self, size: int, read: Callable[[int, int], bytes]) -> None:
        self._size = size
        self._read = read
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        origin = {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: self._size}[whence]
        if origin + offset < 0:
            raise OSError("Cannot seek before the start.")
        self._position = origin + offset
        return self._position

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        length = min(len(view), self._size - self._position)
        if length <= 0:
            return 0
        data = self._read(self._position, length)
        view[: len(data)] = data
        self._position += len(data)
        return len(data)
