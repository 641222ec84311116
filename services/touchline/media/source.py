"""Where a video's bytes come from."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Protocol


class Source(Protocol):
    """A video or other file that any worker can open: it pickles, and each `open` is independent."""

    @property
    def name(self) -> str:
        """What the user calls it. Error messages quote this and never a location."""

    def open(self) -> BinaryIO:
        """A seekable stream of its bytes."""


Folder = Mapping[str, Source]
"""A tree of files, by their paths from its top, with `/` between folders."""


@dataclass(frozen=True)
class FileSource:
    path: Path
    name: str

    def open(self) -> BinaryIO:
        return self.path.open("rb")
