"""Cuts a seeded reel from a match and ill-treats it, keeping the truth."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np
from av.video.frame import VideoFrame

from touchline.alignment.result import Placement, placed
from touchline.media.frames import FrameReader
from touchline.media.pictures import Pictures, Shrinker, Size
from touchline.media.probe import probe
from touchline.media.source import FileSource
from touchline.timeline import Segment, Span

_SMALL = Size(480, 270)


@dataclass(frozen=True)
class Treatment:
    """Every reel also gets a logo, a score bug, lower thirds and a title card."""

    picture: Size = _SMALL
    frame: Size | None = None
    """The picture is boxed in black to this size."""
    rate: int = 25
    crf: int = 28
    zoom: float = 1.0
    """The most that a shot is enlarged. Each has its own zoom and its own centre."""
    graded: bool = False
    transition_seconds: float = 0.0
    """Of the dissolves and wipes between shots."""
    speeds: tuple[float, ...] = (1.0,)


def read(path: Path, span: Span, size: Size, rate: float) -> Iterator[Pictures]:
    """The frame on screen at each tick of `rate`."""
    source = FileSource(path, path.name)
    info = probe(source)
    shrink = Shrinker(info, size)
    with FrameReader(source, info) as reader:
        frames = reader.read([span.padded(0.2)])
        showing, upcoming = next(frames), next(frames, None)
        for tick in range(round(span.duration * rate)):
            while upcoming is not None and upcoming.time <= span.start + tick / rate + 1e-3:
                showing, upcoming = upcoming, next(frames, None)
            yield shrink(showing.frame)


def write(path: Path, pictures: Iterable[Pictures], size: Size, rate: int, crf: int) -> None:
    with av.open(path, "w") as container:
        options = {"preset": "veryfast", "crf": str(crf), "g": str(2 * rate), "threads": "1"}
        stream = container.add_stream("libx264", Fraction(rate), options=options)
        stream.codec_context.width, stream.codec_context.height = size
        for picture in pictures:
            container.mux(stream.encode(VideoFrame.from_ndarray(picture, "rgb24")))
        container.mux(stream.encode(None))


def caption(picture: Pictures, text: str, box: tuple[float, ...], colour: tuple[int, ...]) -> None:
    """`box` is the left, top, right and bottom, as shares of the picture."""
    height, width, _ = picture.shape
    left, top, right, bottom = (round(n) for n in np.multiply(box, [width, height] * 2))
    picture[top:bottom, left:right] = colour
    scale, place = (bottom - top) / 45, (left + 4, bottom - (bottom - top) // 4)
    cv2.putText(picture, text, place, cv2.FONT_HERSHEY_DUPLEX, scale, (255, 255, 255), 1)


def cut_reel(
    path: Path,
    shots: Sequence[Segment],
    videos: Sequence[Path],
    treatment: Treatment,
    seed: int = 0,
) -> list[Placement]:
    """Write a title card and then `shots`, whose parts index `videos`. Return where each is."""
    rng, rate, truth = np.random.default_rng(seed), treatment.rate, []
    blend = round(treatment.transition_seconds * rate)

    def edited() -> Iterator[Pictures]:
        card = np.full((*treatment.picture[::-1], 3), (20, 30, 90), np.uint8)
        caption(card, "HIGHLIGHTS", (0.15, 0.35, 0.85, 0.6), (150, 20, 40))
        held, done = [card] * 2 * rate, 0
        for shot in shots:
            new = list(_shot(videos[shot.part], shot, treatment, rng))
            mixed = min(blend, len(held), len(new) // 3)
            yield from held[: len(held) - mixed]
            done += len(held) - mixed
            truth.append(placed(Span(done / rate, (done + len(new)) / rate), shot.part, shot, 1))
            wipe = rng.random() < 0.3
            for index in range(mixed):
                new[index] = _mixed(held[index - mixed], new[index], (index + 0.5) / mixed, wipe)
            held = new
        yield from held

    finished = (_finished(p, n / rate, treatment) for n, p in enumerate(edited()))
    write(path, finished, treatment.frame or treatment.picture, rate, treatment.crf)
    return truth


def _shot(
    video: Path, span: Span, treatment: Treatment, rng: np.random.Generator
) -> Iterator[Pictures]:
    width, height = treatment.picture
    zoom, speed = rng.uniform(1, treatment.zoom), rng.choice(treatment.speeds)
    larger = Size(round(width * zoom), round(height * zoom))
    left, top = rng.integers(larger.width - width + 1), rng.integers(larger.height - height + 1)
    for picture in read(video, span, larger, treatment.rate / speed):
        yield picture[top : top + height, left : left + width]


def _mixed(old: Pictures, new: Pictures, share: float, wipe: bool) -> Pictures:
    if not wipe:
        return np.asarray(cv2.addWeighted(old, 1 - share, new, share, 0), np.uint8)
    edge = round(share * old.shape[1])
    return np.hstack([new[:, :edge], old[:, edge:]])


def _finished(picture: Pictures, time: float, treatment: Treatment) -> Pictures:
    picture = picture.copy()
    if treatment.graded:
        curves = (np.arange(256)[:, None] / 255) ** [0.7, 0.85, 1.25] * 290 - 20
        picture = np.asarray(
            cv2.LUT(picture, curves.clip(0, 255).astype(np.uint8)[:, None]), np.uint8
        )
    caption(picture, f"RED 1-0 BLU {int(time)}'", (0.03, 0.04, 0.36, 0.13), (10, 10, 40))
    caption(picture, "TV", (0.84, 0.04, 0.97, 0.2), (220, 30, 30))
    if time % 9 > 5:
        caption(picture, f"No. {int(time // 9)} shoots", (0.05, 0.74, 0.95, 0.92), (30, 40, 160))
    width, height = treatment.frame or treatment.picture
    side, top = (width - picture.shape[1]) // 2, (height - picture.shape[0]) // 2
    return np.pad(picture, ((top, top), (side, side), (0, 0)))
