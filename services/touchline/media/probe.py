"""A video's length and shape, read from its timestamps since headers can be wrong."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

import av
from av.container import InputContainer
from av.video.frame import VideoFrame
from av.video.stream import VideoStream

from touchline.errors import InvalidArgumentError
from touchline.media.container import open_container, picture_stream, read_packets, time_of
from touchline.media.source import Source

MAX_HOURS = 24
MAX_PIXELS = 8192 * 4320
_TAIL_SECONDS = 10
_PACKETS_TO_FIRST_PICTURE = 2000


@dataclass(frozen=True)
class VideoInfo:
    duration: float
    frame_rate: Fraction
    width: int
    height: int
    """The size as shown: upright, with square pixels."""
    has_sound: bool
    origin: float
    """The first picture's time on the file's own clock."""
    rotation: int
    """Degrees anticlockwise to turn a stored picture: 0, 90, 180 or 270."""
    declared_duration: float
    """What the header says of the pictures, or 0. More than `duration` if the file is cut short."""


def probe(source: Source) -> VideoInfo:
    """Describe a video, or refuse what is not one or is past the limits."""
    with open_container(source) as container:
        stream = picture_stream(container, source)
        first = _first_picture(container, stream, source)
        origin = time_of(first)
        rate = stream.guessed_rate or stream.average_rate or 25
        frame_rate = Fraction(rate.numerator, rate.denominator)
        width, height = round(first.width * (stream.sample_aspect_ratio or 1)), first.height
        has_sound = any(track.codec_context is not None for track in container.streams.audio)
        declared = float((stream.duration or 0) * (stream.time_base or 0))
        end = _end_from_tail(container, stream, frame_rate)
    if end is None:
        with open_container(source) as container:
            end = _last_time(container, picture_stream(container, source), frame_rate)
    duration = round((end or origin + float(1 / frame_rate)) - origin, 6)
    if duration > MAX_HOURS * 3600:
        raise InvalidArgumentError(
            f"{source.name} lasts {duration / 3600:.1f} hours and the limit is {MAX_HOURS}; "
            "split it into parts."
        )
    rotation = round(first.rotation / 90) % 4 * 90
    if rotation % 180:
        width, height = height, width
    return VideoInfo(duration, frame_rate, width, height, has_sound, origin, rotation, declared)


def _first_picture(container: InputContainer, stream: VideoStream, source: Source) -> VideoFrame:
    if (decoder := stream.codec_context) is not None:
        if decoder.width * decoder.height > MAX_PIXELS:
            raise InvalidArgumentError(
                f"{source.name} is {decoder.width}x{decoder.height} and the limit is 8K; "
                "scale it down."
            )
        with suppress(av.FFmpegError):
            packets = container.demux(stream)
            for _, packet in zip(range(_PACKETS_TO_FIRST_PICTURE), packets, strict=False):
                with suppress(av.InvalidDataError):
                    for frame in packet.decode():
                        if frame.pts is not None:
                            return frame
    raise InvalidArgumentError(
        f"{source.name} has no picture that can be decoded; export it again, as H.264 for example."
    )


def _end_from_tail(container: InputContainer, stream: VideoStream, rate: Fraction) -> float | None:
    """Where the pictures end, if that is near where the header says."""
    if container.duration is None:
        return None
    tail = (container.start_time or 0) + container.duration - _TAIL_SECONDS * av.time_base
    if tail <= (container.start_time or 0):
        return None
    try:
        container.seek(tail)
    except av.FFmpegError:
        return None
    return _last_time(container, stream, rate)


def _last_time(container: InputContainer, stream: VideoStream, rate: Fraction) -> float | None:
    end = None
    for packet in read_packets(container, stream):
        if packet.pts is not None and not packet.is_discard:
            tick = float(packet.time_base)
            shown_until = packet.pts * tick + ((packet.duration or 0) * tick or float(1 / rate))
            end = shown_until if end is None else max(end, shown_until)
    return end
