"""The bytes behind the names in a request."""

import io
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Protocol

from touchline.api.limits import MAX_ARCHIVE_BYTES, MAX_FEED_FILES, MAX_FOLDER_FILES
from touchline.errors import InvalidArgumentError
from touchline.media.source import FileSource, Folder, Source, read_whole
from touchline.storage.library import Library
from touchline.storage.records import VideoRecord
from touchline.summarization.style import Style
from touchline.summarization.styles.catalog import (
    BUILT_IN,
    DEFAULT,
    MAX_STYLE_BYTES,
    built_in_style,
    read_style,
)
from touchline.timeline import Feed
from touchline.v1 import file_pb2
from touchline.work import ignore_progress

if TYPE_CHECKING:
    from zipfile import ZipFile


class Shelf(Protocol):
    def source(self, name: str) -> Source:
        """Of a video, a file or a trained model."""

    def video(self, name: str) -> VideoRecord: ...

    def keep(self, path: Path, display_name: str) -> str:
        """Hold a file that a job made until its caller fetches it, by the name returned."""


@dataclass(frozen=True)
class StoredShelf:
    library: Library

    def source(self, name: str) -> Source:
        return self.library.content_of(name)[0]

    def video(self, name: str) -> VideoRecord:
        return self.library.videos.get(name)

    def keep(self, path: Path, display_name: str) -> str:
        from touchline.api.work.intake import take_in_file

        return take_in_file(
            self.library, FileSource(path, display_name), None, ignore_progress
        ).name


@dataclass(frozen=True)
class Entry:
    """A file in a folder, under its path there."""

    name: str
    resource: str
    source: Source

    def open(self) -> BinaryIO:
        return self.source.open()


@dataclass(frozen=True)
class Held:
    """A file in memory."""

    name: str
    data: bytes

    def open(self) -> BinaryIO:
        return io.BytesIO(self.data)


def feed_in(sources: Sequence[Source]) -> Feed | None:
    if not sources:
        return None
    if len(sources) > MAX_FEED_FILES:
        raise InvalidArgumentError(
            f"The feed has {len(sources)} files, and the limit is {MAX_FEED_FILES}."
        )
    from touchline.interchange.feeds import MAX_FEED_BYTES, read_feed

    return read_feed([(source.name, read_whole(source, MAX_FEED_BYTES)) for source in sources])


def style_named(shelf: Shelf, name: str) -> tuple[Style, str]:
    """The style, and what to call it."""
    if (name := name or DEFAULT) in BUILT_IN:
        return built_in_style(name), name
    source = shelf.source(name)
    return style_in(source), source.name


def style_in(source: Source) -> Style:
    return read_style(read_whole(source, MAX_STYLE_BYTES), source.name)


def open_folder(shelf: Shelf, message: file_pb2.Folder) -> Folder:
    entries = {path: Entry(path, name, shelf.source(name)) for path, name in message.files.items()}
    return (_unzipped(shelf.source(message.archive)) if message.archive else {}) | entries


def video_behind(source: Source) -> str:
    """The name of the video that a folder's file is."""
    if isinstance(source, Entry) and source.resource.startswith("videos/"):
        return source.resource
    raise InvalidArgumentError(f"{source.name} was not sent as a video; upload it as one.")


def _unzipped(source: Source) -> dict[str, Source]:
    from zipfile import BadZipFile, ZipFile

    try:
        archive = ZipFile(io.BytesIO(read_whole(source, MAX_ARCHIVE_BYTES)))
    except (BadZipFile, NotImplementedError, ValueError) as error:
        raise InvalidArgumentError(f"{source.name} is not a ZIP file; send one.") from error
    members = archive.infolist()
    if len(members) > MAX_FOLDER_FILES or sum(m.file_size for m in members) > MAX_ARCHIVE_BYTES:
        raise InvalidArgumentError(
            f"{source.name} unpacks to over {MAX_FOLDER_FILES} files or "
            f"{MAX_ARCHIVE_BYTES // 1024**2} MiB; send its large files on their own."
        )
    return {m.filename: _Member(m.filename, archive) for m in members if not m.is_dir()}


@dataclass(frozen=True)
class _Member:
    name: str
    archive: "ZipFile"

    def __reduce__(self) -> tuple[type["Held"], tuple[str, bytes]]:
        """It goes to another process alone, without its archive."""
        return Held, (self.name, self.open().read())

    def open(self) -> BinaryIO:
        from zipfile import BadZipFile

        try:
            with self.archive.open(self.name) as member:
                return io.BytesIO(member.read(self.archive.getinfo(self.name).file_size + 1))
        except (BadZipFile, EOFError, OSError, RuntimeError, zlib.error) as error:
            raise InvalidArgumentError(
                f"{self.name} cannot be unpacked; send a plain ZIP file, with no password."
            ) from error
