"""Named locks, shared by every thread and process that uses one folder."""

import fcntl
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from touchline.storage.disk import disk_errors

_POLL_SECONDS = 0.02


@dataclass(frozen=True)
class Locks:
    """The kernel frees the lock of a process that dies, so none is ever stale."""

    folder: Path

    @contextmanager
    def hold(self, name: str, when_busy: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Wait for a lock. `when_busy` is called throughout the wait, and raises to give up."""
        path = self.folder / name.replace("/", "-")
        while (file := self._try_lock(path)) is None:
            when_busy()
            time.sleep(_POLL_SECONDS)
        with file:
            try:
                yield
            finally:
                path.unlink(missing_ok=True)

    def _try_lock(self, path: Path) -> BinaryIO | None:
        with disk_errors("the locks under TOUCHLINE_HOME"):
            self.folder.mkdir(parents=True, exist_ok=True)
            file = path.open("ab")
        with suppress(BlockingIOError, FileNotFoundError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if os.path.samestat(os.fstat(file.fileno()), path.stat()):  # not since unlinked
                return file
        file.close()
        return None
