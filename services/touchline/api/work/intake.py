"""Turning bytes from outside into a stored video."""

import time
from functools import partial

from touchline.errors import InvalidArgumentError
from touchline.media.probe import VideoInfo, probe
from touchline.media.source import Source
from touchline.storage.checksums import VerifyingReader, measure
from touchline.storage.library import Library
from touchline.storage.records import Content, VideoRecord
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
    with source.open() as stream:
        content = measure(stream, partial(progress, "checking"))
    if declared and content != declared:
        raise InvalidArgumentError(
            f"The bytes of {source.name} do not match the declared SHA-256 checksum; work it out "
            "again, and upload the file again."
        )
    earlier = library.videos.find(content.video_name)
    if earlier and library.has_content(earlier):
        return earlier
    video = earlier or describe(source.name, content, probe(source))
    with source.open() as stream:
        verified = VerifyingReader(stream, content, source.name, partial(progress, "storing"))
        library.store.put(library.video_file(video).key, verified, content.size)
    library.videos.save(video)
    return video
