"""A video's sound, on the pictures' clock."""

from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from itertools import groupby
from typing import Literal

import av
import numpy as np
from av.audio.frame import AudioFrame
from av.audio.stream import AudioStream
from av.container import InputContainer
from numpy.typing import NDArray

from touchline.media.container import open_container, read_packets, time_of
from touchline.media.probe import VideoInfo
from touchline.media.source import Source
from touchline.timeline import Span

Samples = NDArray[np.float32]
"""Shaped (channels, samples)."""
Layout = Literal["mono", "stereo"]

_CHANNELS = {"mono": 1, "stereo": 2}
_WARM_UP_SECONDS = 1.0  # decoders need earlier packets, and some formats seek late
_JITTER_SECONDS = 0.01  # timestamps this close to the last sample's are rounding, not a gap


def read_sound(source: Source, info: VideoInfo, span: Span, rate: int, layout: Layout) -> Samples:
    """Exactly the samples of `span`; silent where the file has none."""
    nothing = np.zeros((_CHANNELS[layout], 0), np.float32)
    return np.hstack([nothing, *stream_sound(source, info, span, rate, layout)])


def stream_sound(
    source: Source, info: VideoInfo, span: Span, rate: int, layout: Layout
) -> Generator[Samples, None, None]:
    """What `read_sound` returns, in short blocks."""

    def silence(count: int) -> Iterator[Samples]:
        for done in range(0, count, rate):
            yield np.zeros((_CHANNELS[layout], min(rate, count - done)), np.float32)

    total, given = round(span.duration * rate), 0
    if info.has_sound:
        with closing(_placed_blocks(source, info, span.start, rate, layout)) as blocks:
            for position, block in blocks:
                if position >= total:
                    break
                first, last = max(position, given), min(position + block.samples, total)
                if first < last:
                    yield from silence(first - given)
                    yield np.asarray(block.to_ndarray()[:, first - position : last - position])
                    given = last
    yield from silence(total - given)


def _placed_blocks(
    source: Source, info: VideoInfo, start: float, rate: int, layout: Layout
) -> Generator[tuple[int, AudioFrame], None, None]:
    """Sound from a little before `start`, each block with its distance from there in samples."""
    with open_container(source) as container:
        stream = next(s for s in container.streams.audio if s.codec_context is not None)
        if start > _WARM_UP_SECONDS:
            with suppress(av.FFmpegError):  # a file with no index is read from the top
                container.seek(round((info.origin + start - _WARM_UP_SECONDS) * av.time_base))
        position: int | None = None
        for block in _resampled(_decoded(container, stream), rate, layout):
            stamped = round((time_of(block) - info.origin - start) * rate)
            if position is None or abs(stamped - position) > _JITTER_SECONDS * rate:
                position = stamped
            yield position, block
            position += block.samples


def _decoded(container: InputContainer, stream: AudioStream) -> Iterator[AudioFrame]:
    for packet in read_packets(container, stream):
        frames = []
        with suppress(av.FFmpegError):  # a damaged packet leaves its own gap
            frames = packet.decode()
        yield from (frame for frame in frames if frame.pts is not None)


def _resampled(frames: Iterator[AudioFrame], rate: int, layout: Layout) -> Iterator[AudioFrame]:
    # Broadcasts switch between stereo and 5.1 in mid-stream, and a resampler takes one kind.
    for _, run in groupby(frames, lambda f: (f.format.name, f.layout.name, f.sample_rate)):
        resampler = av.AudioResampler("fltp", layout, rate)
        for frame in run:
            yield from resampler.resample(frame)
        yield from resampler.resample(None)
