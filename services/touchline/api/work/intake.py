"""Turning bytes from outside into a stored video or file."""

import time
from functools import partial

from touchline.errors import InvalidArgumentError
from touchline.media.probe import VideoInfo, probe
from touchline.media.source import Source
from touchline.storage.checksums import VerifyingReader, measure
from touchline.storage.library import Library
from touchline.storage.objects import StoredFile
from touchline.storage.records import Content, FileRecord, VideoRecord
from touchline.work import Progress


def describe(display_name: str, content: Content, info: VideoInfo) -> VideoRecord:
    return VideoRecord(
        name=content.video_name,
        created=time.time(),
        display_name=display_name,
        content=content,
        duration=info.duration,
        frame_rate=float(info.frame_rate),
        width=info.width,
        height=info.height,
        has_sound=info.has_sound,
    )


def take_in(
    library: Library, source: Source, declared: Content | None, progress: Progress
) -> VideoRecord:
    """Store a source if it is a video and has the content that was declared."""
    content = _checked(source, declared, progress)
    earlier = library.videos.find(content.video_name)
    if earlier and library.has_content(earlier):
        return earlier
    video = earlier or describe(source.name, content, probe(source))
    _copy(source, content, library.video_file(video), progress)
    library.videos.save(video)
    return video


def take_in_file(
    library: Library, source: Source, declared: Content | None, progress: Progress
) -> FileRecord:
    content = _checked(source, declared, progress)
    file = FileRecord(content.file_name, time.time(), source.name, content)
    _copy(source, content, library.plain_file(file), progress)
    library.files.save(file)
    return file


def _checked(source: Source, declared: Content | None, progress: Progress) -> Content:
    with source.open() as stream:
        content = measure(stream, partial(progress, "checking"))
    if declared and content != declared:
        raise InvalidArgumentError(
            f"The bytes of {source.name} do not match the declared SHA-256 checksum; work it out "
            "again, and upload the file again."
        )
    return content


def _copy(source: Source, content: Content, copy: StoredFile, progress: Progress) -> None:
    with source.open() as stream:
        verified = VerifyingReader(stream, content, source.name, partial(progress, "storing"))
        copy.store.put(copy.key, verified, content.size)
