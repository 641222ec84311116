"""Writing an MP4 that any browser plays: H.264 in BT.709, and stereo AAC."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.container import OutputContainer
from av.video.frame import PictureType, VideoFrame
from av.video.reformatter import (
    ColorPrimaries,
    ColorRange,
    Colorspace,
    ColorTrc,
    VideoReformatter,
)
from numpy.typing import NDArray

SAMPLE_RATE = 48_000

_X264_OPTIONS = {"preset": "veryfast", "crf": "19"}
_AAC_OPTIONS = {"b": "192k", "aac_coder": "fast"}  # the slow coder pays only at low bit rates
_SECONDS_BETWEEN_KEY_FRAMES = 2


@dataclass(frozen=True)
class PictureFormat:
    width: int
    height: int
    """Both are even, since colour is stored at half size."""
    frame_rate: Fraction


class Mp4Writer:
    """Appends to two tracks that both start at zero. Feed them in step, or one is held back."""

    def __init__(self, container: OutputContainer, picture: PictureFormat, sound: bool) -> None:
        self._container = container
        self._frame_seconds = 1 / picture.frame_rate
        self._frames = self._samples = 0
        self._to_yuv = VideoReformatter()

        self._video = container.add_stream("libx264", picture.frame_rate, options=_X264_OPTIONS)
        encoder = self._video.codec_context
        encoder.width, encoder.height, encoder.pix_fmt = picture.width, picture.height, "yuv420p"
        encoder.sample_aspect_ratio = 1
        encoder.colorspace, encoder.color_range = Colorspace.ITU709, ColorRange.MPEG
        encoder.color_primaries, encoder.color_trc = ColorPrimaries.BT709, ColorTrc.BT709
        encoder.gop_size = round(_SECONDS_BETWEEN_KEY_FRAMES * picture.frame_rate)
        encoder.thread_type = "FRAME"  # it encodes on its own threads while the caller works

        if sound:
            container.add_stream("aac", SAMPLE_RATE, options=_AAC_OPTIONS, layout="stereo")

    def add_rgb(self, picture: NDArray[np.uint8]) -> None:
        """Append a picture of shape (height, width, 3)."""
        self.add_frame(
            self._to_yuv.reformat(
                VideoFrame.from_ndarray(picture, "rgb24"),
                format="yuv420p",
                dst_colorspace=Colorspace.ITU709,
                dst_color_range=ColorRange.MPEG,
                threads=1,
            )
        )

    def add_frame(self, frame: VideoFrame) -> None:
        """Append a picture that is already yuv420p in limited-range BT.709."""
        frame.pts, frame.time_base, frame.duration = self._frames, self._frame_seconds, 1
        frame.pict_type = PictureType.NONE  # or the encoder would copy the source's choices
        self._container.mux(self._video.encode(frame))
        self._frames += 1

    def add_sound(self, samples: NDArray[np.float32]) -> None:
        """Append sound of shape (2, samples), at `SAMPLE_RATE`."""
        frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples), "fltp", "stereo")
        frame.pts, frame.sample_rate = self._samples, SAMPLE_RATE
        self._container.mux(self._container.streams.audio[0].encode(frame))
        self._samples += frame.samples


@contextmanager
def write_mp4(path: Path, picture: PictureFormat, *, sound: bool = True) -> Iterator[Mp4Writer]:
    """The file is complete when the block ends, and gone if the block raises."""
    try:
        # Without "file:", FFmpeg would take a name such as "2:1.mp4" for a URL.
        with av.open(f"file:{path}", "w", "mp4", options={"movflags": "+faststart"}) as container:
            yield Mp4Writer(container, picture, sound)
            for video in container.streams.video:
                container.mux(video.encode(None))
            for audio in container.streams.audio:
                container.mux(audio.encode(None))
    except BaseException:
        path.unlink(missing_ok=True)
        raise
