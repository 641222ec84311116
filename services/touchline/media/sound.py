"""A video's sound, on the pictures' clock."""

from contextlib import suppress
from typing import Literal

import av
import numpy as np
from numpy.typing import NDArray

from touchline.media.container import open_container
from touchline.media.probe import VideoInfo
from touchline.media.source import Source
from touchline.timeline import Span

_WARM_UP_SECONDS = 1.0  # decoders need earlier packets, and some formats seek late
_JITTER_SECONDS = 0.01  # timestamps this close to the last sample's are rounding, not a gap


def read_sound(
    source: Source, info: VideoInfo, span: Span, rate: int, layout: Literal["mono", "stereo"]
) -> NDArray[np.float32]:
    """Exactly the samples of `span`, as (channels, samples); silent where the file has none."""
    samples = np.zeros((1 if layout == "mono" else 2, round(span.duration * rate)), np.float32)
    if not info.has_sound:
        return samples
    with open_container(source) as container, suppress(av.InvalidDataError):
        stream = next(s for s in container.streams.audio if s.codec_context is not None)
        if span.start > _WARM_UP_SECONDS:
            container.seek(round((info.origin + span.start - _WARM_UP_SECONDS) * av.time_base))
        resampler = av.AudioResampler("fltp", layout, rate)
        cursor: int | None = None
        for packet in container.demux(stream):
            blocks = []
            with suppress(av.InvalidDataError):  # a damaged packet leaves its own gap
                blocks = [block for frame in packet.decode() for block in resampler.resample(frame)]
            if not packet.size:
                blocks += resampler.resample(None)
            for block in blocks:
                stamped = round((block.time - info.origin - span.start) * rate)
                if cursor is None or abs(stamped - cursor) > _JITTER_SECONDS * rate:
                    cursor = stamped
                if cursor >= samples.shape[1]:
                    return samples
                first, last = max(cursor, 0), min(cursor + block.samples, samples.shape[1])
                if first < last:
                    samples[:, first:last] = block.to_ndarray()[:, first - cursor : last - cursor]
                cursor += block.samples
    return samples
