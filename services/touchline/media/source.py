"""Where a video's bytes come from."""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Protocol

from touchline.errors import InvalidArgumentError

_VIDEO_NAME = re.compile(r"\.(asf|avi|flv|m2?ts|m4v|mkv|mov|mp4|mpe?g|mxf|ts|webm|wmv)$", re.I)
_PICTURE_NAME = re.compile(r"\.(avif|bmp|gif|hei[cf]|jfif|jpe?g|png|tiff?|webp)$", re.I)
_PICTURE_START = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8|BM|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(avif|hei[cx])", re.S
)


class Source(Protocol):
    """A file that any worker can open: it pickles, and each `open` is independent."""

    @property
    def name(self) -> str:
        """What the user calls it. Error messages quote this and never a location."""

    def open(self) -> BinaryIO:
        """A seekable stream of its bytes."""


Folder = Mapping[str, Source]
"""A tree of files, by their paths from its top, with `/` between folders."""


def read_whole(source: Source, limit: int) -> bytes:
    """A file of over `limit` bytes is refused before any of it is read."""
    with source.open() as stream:
        if (size := stream.seek(0, io.SEEK_END)) > limit:
            raise InvalidArgumentError(
                f"{source.name} holds {size >> 20} MB and the limit is {limit >> 20}; "
                "check that it is the right file."
            )
        stream.seek(0)
        return stream.read()


def is_video_name(path: str) -> bool:
    """Tells the videos in a folder from the files beside them."""
    return bool(_VIDEO_NAME.search(path))


def is_picture_name(path: str) -> bool:
    """A still picture or a GIF: enough to classify, but no recording of a match."""
    return bool(_PICTURE_NAME.search(path))


def is_picture(source: Source) -> bool:
    """By its name or its first bytes, since a download may have any name."""
    with source.open() as file:
        return is_picture_name(source.name) or bool(_PICTURE_START.match(file.read(12)))


@dataclass(frozen=True)
class FileSource:
    path: Path
    name: str

    def open(self) -> BinaryIO:
        return self.path.open("rb")
