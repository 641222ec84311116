"""The embedded object store: one file for each key."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from touchline.storage.disk import disk_errors, draft_in, publish
from touchline.storage.objects import MissingObjectError, Readable

_SUBJECT = "the store under TOUCHLINE_HOME"
_COPY_BYTES = 1024 * 1024
_ABANDONED_SECONDS = 3600
_PUBLISH_TRIES = 100


@dataclass(frozen=True)
class FolderStore:
    root: Path

    def put(self, key: str, stream: Readable, size: int) -> None:
        path = self._path(key)
        with disk_errors(_SUBJECT), draft_in(self._drafts()) as draft:
            with draft.open("wb") as file:
                while data := stream.read(_COPY_BYTES):
                    file.write(data)
                if file.tell() != size:
                    raise ValueError(f"The stream held {file.tell()} bytes, not {size}.")
            _publish_among_deletions(draft, path)

    def read(self, key: str, offset: int = 0, length: int | None = None) -> bytes:
        with self.open(key) as file:
            file.seek(offset)
            return file.read(-1 if length is None else length)

    def open(self, key: str) -> BinaryIO:
        with disk_errors(_SUBJECT):
            try:
                return self._path(key).open("rb")
            except FileNotFoundError:
                raise MissingObjectError from None

    def size(self, key: str) -> int | None:
        with disk_errors(_SUBJECT), suppress(FileNotFoundError):
            return self._path(key).stat().st_size
        return None

    def keys(self, prefix: str, after: str = "") -> Iterator[str]:
        entries = []
        with disk_errors(_SUBJECT), suppress(FileNotFoundError):
            entries = list(self._path(prefix.removesuffix("/")).iterdir())
        for key in sorted(prefix + entry.name + "/" * entry.is_dir() for entry in entries):
            if key.endswith("/"):
                yield from self.keys(key, after)
            elif key > after:
                yield key

    def delete(self, key: str) -> None:
        with disk_errors(_SUBJECT):
            self._path(key).unlink(missing_ok=True)
        with suppress(OSError):  # the first folder that is not empty
            for folder in Path(key).parents[:-1]:
                (self.root / folder).rmdir()

    def _path(self, key: str) -> Path:
        if any(not part or part.startswith(".") for part in key.split("/")):
            raise ValueError(f"{key!r} is not a key.")
        return self.root / key

    def _drafts(self) -> Path:
        """The folder of unfinished writes, cleared of any that a killed process left."""
        folder = self.root / ".drafts"
        folder.mkdir(parents=True, exist_ok=True)
        for draft in folder.iterdir():
            with suppress(FileNotFoundError):
                if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                    draft.unlink()
        return folder


def _publish_among_deletions(draft: Path, path: Path) -> None:
    """Deleting a neighbour prunes empty folders, and may take this one while it is being made."""
    for tries_left in reversed(range(_PUBLISH_TRIES)):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            publish(draft, path)
            return
        except (FileNotFoundError, FileExistsError):
            if not draft.exists():  # it was published, and has been deleted already
                return
            if not tries_left:
                raise
