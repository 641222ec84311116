"""Opening an untrusted file."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, TypeVar, cast

import av
from av.container import InputContainer
from av.frame import Frame
from av.packet import Packet
from av.stream import Disposition, Stream
from av.video.stream import VideoStream

from touchline.errors import InvalidArgumentError, UnavailableError
from touchline.media.source import Source

# Only formats that hold their own pictures: a playlist or concat script that poses as a video
# would make FFmpeg open the paths and URLs that it names.
_OPTIONS = {
    "format_whitelist": "mov,matroska,mpegts,mpeg,mxf,avi,asf,flv,ogg,gif,dv,"
    "wav,mp3,aac,flac",  # sound formats are let in only to be refused by name
    "protocol_whitelist": "none",
    "fflags": "+genpts",
}
_READ_BYTES = 256 * 1024

Track = TypeVar("Track", bound=Stream)


class _FailOnce:
    """A file whose first failed read is its last.

    PyAV raises that error once FFmpeg returns. FFmpeg would first retry, waiting out each
    timeout, and PyAV would print every error but the last.
    """

    def __init__(self, file: BinaryIO, name: str) -> None:
        self._file, self._name, self._failed = file, name, False
        self.seek, self.tell = file.seek, file.tell

    def read(self, size: int) -> bytes:
        if self._failed:
            return b""
        self._failed = True
        try:
            data = self._file.read(size)
        except EOFError as error:  # PyAV would take this for the end of the video
            raise UnavailableError(f"Reading {self._name} broke off; try again.") from error
        self._failed = False
        return data


@contextmanager
def open_container(source: Source) -> Iterator[InputContainer]:
    """Errors from FFmpeg mean bad data. Those of the source's own reads pass through."""
    with source.open() as opened:
        file = _FailOnce(opened, source.name)
        if not file.read(1):
            raise InvalidArgumentError(f"{source.name} is empty; give a video file.")
        file.seek(0)
        try:
            container = av.open(
                cast(BinaryIO, file), "r", options=_OPTIONS, buffer_size=_READ_BYTES
            )
        except av.FFmpegError:
            raise InvalidArgumentError(
                f"{source.name} is not a readable video; give a complete MP4, MOV, MKV, TS or "
                "MXF file."
            ) from None
        with container:
            yield container


def picture_stream(container: InputContainer, source: Source) -> VideoStream:
    """The first video track that is not cover art."""
    for stream in container.streams.video:
        if not stream.disposition & Disposition.attached_pic:
            return stream
    raise InvalidArgumentError(f"{source.name} has no picture; give a file with a video track.")


def read_packets(container: InputContainer, stream: Track) -> Iterator["Packet[Track]"]:
    """One track's packets from where the container stands, without the empty ones that flush."""
    with suppress(av.FFmpegError):  # a recording that breaks off ends there
        for packet in container.demux(stream):
            if packet.size:
                yield cast("Packet[Track]", packet)


def time_of(frame: Frame) -> float:
    """When a frame that has a timestamp is presented, on its own clock."""
    assert frame.time is not None
    return frame.time
