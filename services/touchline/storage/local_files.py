"""The user's own files, read where they are."""

import hashlib
import os
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Self

from touchline.errors import (
    FailedPreconditionError,
    InvalidArgumentError,
    NotFoundError,
    PermissionDeniedError,
    TouchlineError,
)
from touchline.storage import codec
from touchline.storage.checksums import measure
from touchline.storage.folder import FolderStore
from touchline.storage.objects import put_bytes
from touchline.storage.records import Content

_CLOCK_TICK_NS = 20_000_000


@dataclass(frozen=True)
class _Stamp:
    """Changes whenever the content does: no program can put `ctime` back."""

    size: int
    mtime_ns: int
    ctime_ns: int
    inode: int

    @classmethod
    def of(cls, status: os.stat_result) -> Self:
        return cls(status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)


@dataclass(frozen=True)
class _Remembered:
    stamp: _Stamp
    content: Content


@dataclass(frozen=True)
class LocalFile:
    """A source that refuses to open once it has changed, so no result gets the wrong checksum."""

    path: Path
    name: str
    stamp: _Stamp

    @classmethod
    def at(cls, path: str | Path) -> Self:
        name = os.fsencode(path).decode(errors="replace")
        try:
            status = Path(path).stat()
        except (FileNotFoundError, NotADirectoryError):
            raise NotFoundError(f"{name} does not exist; check the path.") from None
        except OSError as error:
            raise PermissionDeniedError(
                f"{name} cannot be read ({error.strerror}); check the path and its permissions."
            ) from None
        if not stat.S_ISREG(status.st_mode):
            raise InvalidArgumentError(f"{name} is a folder, pipe or device; give a file.")
        if not os.access(path, os.R_OK):
            raise PermissionDeniedError(f"{name} cannot be read; check its permissions.")
        return cls(Path(path).resolve(), name, _Stamp.of(status))

    def open(self) -> BinaryIO:
        self.check_unchanged()
        return self.path.open("rb")

    def check_unchanged(self) -> None:
        with suppress(FileNotFoundError):
            if _Stamp.of(self.path.stat()) == self.stamp:
                return
        raise FailedPreconditionError(
            f"{self.name} changed while it was being read; try again once it is complete."
        )


class ChecksumCache:
    """Saves reading a file of many gigabytes only to learn that it has been seen before."""

    def __init__(self, home: Path) -> None:
        self._store = FolderStore(home / "checksums")

    def recall(self, file: LocalFile) -> Content | None:
        with suppress(TouchlineError):  # an entry that is missing or unreadable is only a miss
            entry = codec.decode(_Remembered, self._store.read(self._key(file)), file.name)
            if entry.stamp == file.stamp:
                return entry.content
        return None

    def measure(self, file: LocalFile, on_share: Callable[[float], None]) -> Content:
        if content := self.recall(file):
            return content
        # A second write within one tick of the file system's clock would leave the same stamp.
        settled = abs(time.time_ns() - file.stamp.ctime_ns) > _CLOCK_TICK_NS
        with file.open() as stream:
            content = measure(stream, on_share)
        file.check_unchanged()
        if settled:
            with suppress(TouchlineError):  # a client works without a writable home
                entry = _Remembered(file.stamp, content)
                put_bytes(self._store, self._key(file), codec.encode(entry))
        return content

    @staticmethod
    def _key(file: LocalFile) -> str:
        return f"{hashlib.sha256(bytes(file.path)).hexdigest()}.json"
