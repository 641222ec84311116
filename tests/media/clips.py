"""Test videos whose every frame shows its own number, with a click on every tenth frame."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np
from av.video.frame import VideoFrame
from av.video.reformatter import Colorspace

from touchline.media.source import FileSource

CLICK_EVERY = 10
PATCH_COLOUR = (200, 40, 60)
"""Fills the bottom left of the picture; the number is in the top half."""

_BITS = 12


@dataclass(frozen=True)
class Recipe:
    suffix: str = "mp4"
    frames: int = 250
    rate: Fraction = Fraction(25)
    size: tuple[int, int] = (192, 108)
    """As stored, before any rotation."""
    codec: str = "libx264"
    x264: str = "keyint=25:bframes=3:b-adapt=0"
    pixel_format: str = "yuv420p"
    pixel_shape: Fraction = Fraction(1)
    rotation: int = 0
    clock_start: int = 0
    first_number: int = 0
    sparse_from: int | None = None
    """From this frame on, only one in five is kept."""
    sound_codec: str | None = "aac"
    sample_rate: int = 48_000
    sound_start: float = 0.0
    tone: bool = False
    """A steady 100 Hz tone in place of the clicks."""

    @property
    def kept(self) -> list[int]:
        sparse_from = self.frames if self.sparse_from is None else self.sparse_from
        return [n for n in range(self.frames) if n < sparse_from or n % 5 == 0]

    def numbers_between(self, start: float, end: float) -> list[int]:
        return [self.first_number + n for n in self.kept if start <= float(n / self.rate) < end]


def make_clip(path: Path, recipe: Recipe) -> FileSource:
    options = {"movflags": "+faststart"} if recipe.suffix == "mp4" else {}
    with av.open(path, "w", options=options) as container:
        video = container.add_stream(recipe.codec, recipe.rate, pix_fmt=recipe.pixel_format)
        encoder = video.codec_context
        encoder.width, encoder.height = recipe.size
        encoder.sample_aspect_ratio = recipe.pixel_shape
        if recipe.codec == "libx264":
            encoder.options = {"preset": "superfast", "x264-params": f"{recipe.x264}:scenecut=0"}
        else:
            encoder.options = {"g": "12", "bf": "2", "b": "1M"}
        if recipe.rotation:
            video.set_display_rotation(recipe.rotation)
        packets = []
        if recipe.sound_codec:
            audio = container.add_stream(recipe.sound_codec, recipe.sample_rate, layout="mono")
            packets += audio.encode(_sound(recipe)) + audio.encode(None)
        for index in recipe.kept:
            frame = VideoFrame.from_ndarray(_picture(recipe, index), "rgb24")
            frame.pts = round(recipe.clock_start * recipe.rate) + index
            packets += video.encode(frame)
        packets += video.encode(None)
        container.mux(sorted(packets, key=lambda packet: packet.dts * packet.time_base))
    return FileSource(path, path.name)


def _picture(recipe: Recipe, index: int) -> np.ndarray:
    cells = np.full((2, _BITS, 3), 128, np.uint8)
    cells[0] = 255 * ((recipe.first_number + index) >> np.arange(_BITS)[:, None] & 1)
    cells[1, : _BITS // 2] = PATCH_COLOUR
    stored = np.rot90(cells, -recipe.rotation // 90)
    return cv2.resize(stored, recipe.size, interpolation=cv2.INTER_NEAREST)


def _sound(recipe: Recipe) -> av.AudioFrame:
    rate = recipe.sample_rate
    samples = np.zeros(round(recipe.frames / recipe.rate * rate), np.float32)
    if recipe.tone:
        samples[:] = 0.5 * np.sin(2 * np.pi * 100 * np.arange(len(samples)) / rate)
    else:
        click = 0.8 * np.cos(2 * np.pi * 2000 * np.arange(rate // 500) / rate)
        for index in range(0, recipe.frames, CLICK_EVERY):
            at = round(index / recipe.rate * rate)
            samples[at : at + len(click)] = click
    skipped = round(recipe.sound_start * rate)
    frame = av.AudioFrame.from_ndarray(samples[None, skipped:], "fltp", "mono")
    frame.sample_rate, frame.time_base = rate, Fraction(1, rate)
    frame.pts = round(round(recipe.clock_start * recipe.rate) / recipe.rate * rate) + skipped
    return frame


def number_in(picture: np.ndarray) -> int:
    height, width = picture.shape[:2]
    centres = ((np.arange(_BITS) + 0.5) * width / _BITS).astype(int)
    return int((picture[height // 4, centres, 1] > 127) @ (1 << np.arange(_BITS)))


def numbers_in(frames: Iterable[VideoFrame]) -> list[int]:
    return [number_in(frame.to_ndarray(format="rgb24", threads=1)) for frame in frames]


def click_times(samples: Sequence[float], rate: int) -> np.ndarray:
    loud = np.flatnonzero(np.abs(samples) > 0.25)
    return loud[np.diff(loud, prepend=-rate) > rate // 50] / rate


@dataclass(frozen=True)
class Played:
    """A finished MP4, decoded from the top with none of the project's own readers."""

    pictures: list[np.ndarray]
    times: np.ndarray
    sound: np.ndarray
    """The left channel."""

    @property
    def numbers(self) -> list[int]:
        return [number_in(picture) for picture in self.pictures]


def play(path: Path) -> Played:
    pictures, times, sound = [], [], []
    with path.open("rb") as file, av.open(file) as container:
        for frame in container.decode():
            if isinstance(frame, VideoFrame):
                matrix = Colorspace.ITU709
                pictures.append(frame.to_ndarray(format="rgb24", src_colorspace=matrix, threads=1))
                times.append(frame.time)
            else:
                assert sound or frame.time == 0
                sound.append(frame.to_ndarray()[0])
    return Played(pictures, np.array(times), np.concatenate(sound))
