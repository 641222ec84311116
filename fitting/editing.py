"""Edits cut-free footage into sequences whose cuts and dissolves are known exactly."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from touchline.analysis.arrays import Floats, Times
from touchline.analysis.boundaries.detector import CUT, DISSOLVE, STEADY
from touchline.analysis.strip import THUMBNAIL, Strip
from touchline.media.pictures import Pictures, Size

CANVAS = Size(2 * THUMBNAIL.width, 2 * THUMBNAIL.height)
_VISIBLE_CHANGE = 9  # grey levels
Film = Callable[[float], Floats]
"""The picture at a time."""
Effect = Callable[[Floats, float], Floats]


@dataclass(frozen=True)
class Stock:
    clips: Sequence[Pictures]
    stills: Sequence[Pictures]


def edit(stock: Stock, length: int, rng: Generator) -> tuple[Strip, NDArray[np.int64]]:
    """`length` thumbnails, spaced as a decoder might give them, and the class of each."""
    rate = rng.choice([25, 25, 25, 30, 30, 50, 60])
    times = _sample_times(length, rate, rng)
    # Footage converted from a lower frame rate shows some pictures twice.
    made_at = rate if rng.random() < 0.75 else rng.choice([12.5, 24, 25, 25])
    shown = np.floor(times * made_at + 1e-6) / made_at

    pictures, labels, compress = [], [], _compression(rng)
    clip = _pick(stock, rng)
    film, upcoming, switched = _film(clip, stock, 0.0, rng), None, False
    start, duration = _next_transition(0.0, rng)
    for time in shown:
        label, picture = STEADY, None
        if time >= start:
            if upcoming is None:
                jump = _jump(film, start, rng) if len(clip) > 100 and not duration else None
                clip, upcoming = (clip, jump) if jump else _next_shot(clip, stock, start, rng)
                switched = False
            mix = min((time - start) / duration, 1.0) if duration else 1.0
            picture = (1 - mix) * film(time) + mix * upcoming(time) if mix < 1 else upcoming(time)
            if duration > 0.1 and 0.08 < mix < 0.92:
                label, switched = DISSOLVE, True
            elif mix >= 0.5 and not switched:
                label, switched = CUT, True
            if mix == 1:
                film, upcoming = upcoming, None
                start, duration = _next_transition(time, rng)
        picture = film(time) if picture is None else picture
        pictures.append(compress(picture, time).clip(0, 255).astype(np.uint8))
        labels.append(label)
    _add_graphics(pictures, rng)
    return Strip.of(zip(times, pictures, strict=True)), np.array(labels)


def _jump(film: Film, start: float, rng: Generator) -> Film | None:
    """Now and then, the same camera a few seconds later."""
    skipped = rng.uniform(2, 6)
    if rng.random() > 0.25 or np.abs(film(start) - film(start + skipped)).mean() < _VISIBLE_CHANGE:
        return None
    return lambda time: film(time + skipped)


def _next_shot(clip: Pictures, stock: Stock, start: float, rng: Generator) -> tuple[Pictures, Film]:
    """Two views of one clip share their colours, like two cameras in one ground."""
    again = len(clip) > 100 and rng.random() < 0.15
    clip = clip if again else _pick(stock, rng)
    return clip, _film(clip, stock, start, rng, zoomed=again)


def _sample_times(length: int, rate: int, rng: Generator) -> Times:
    """Stretches with every frame, and stretches skimmed as B-frames allow."""
    steps: list[int] = []
    while len(steps) < length:
        count, widest = rng.integers(15, 120), rng.choice([1, 1, 1, 1, 2, 3, 4, 4])
        steady = rng.random() < 0.5
        steps += list(rng.integers(widest if steady else 1, widest + 1, count))
    return np.asarray(np.cumsum(steps[:length]) / rate)


def _next_transition(after: float, rng: Generator) -> tuple[float, float]:
    """Its start and length. A cut that a standards converter has blended lasts a frame or two."""
    dissolve = np.exp(rng.uniform(np.log(0.14), np.log(1.1)))
    duration = rng.choice([0.0, rng.uniform(0.02, 0.07), dissolve], p=[0.38, 0.07, 0.55])
    return after + rng.uniform(0.5, 2.6), float(duration)


def _any_of(pictures: Sequence[Pictures], rng: Generator) -> Pictures:
    return pictures[int(rng.integers(len(pictures)))]


def _pick(stock: Stock, rng: Generator) -> Pictures:
    if rng.random() < 0.12:
        return _any_of(stock.stills, rng)[None]
    return _any_of(stock.clips, rng)


def _film(clip: Pictures, stock: Stock, start: float, rng: Generator, zoomed: bool = False) -> Film:
    """`clip` at a new speed, framing, grade and camera move, with people crossing the lens."""
    speed = 25 * rng.choice([0.3, 0.5, 1, 1, 1, 1, 1.2, 2])
    first = rng.uniform(0, 2 * len(clip))
    zoom = rng.uniform(1.5, 2.2) if zoomed or rng.random() < 0.35 else rng.uniform(1, 1.15)
    slack = np.array(CANVAS) * (1 - 1 / zoom) / 2
    sway = rng.uniform(0, 5, 2) * [1, 0.4] * (len(clip) == 1 or rng.random() < 0.35)
    phase = rng.uniform(0, 2 * np.pi, 2)
    gain = rng.uniform(0.65, 1.2) * rng.uniform(0.92, 1.08, 3) if rng.random() < 0.4 else 1.0
    mirror = rng.choice([-1, 1])
    chances = {_hoardings: 0.3, _crossing: 0.2}
    effects = [make(stock, start, rng) for make, odds in chances.items() if rng.random() < odds]
    blend = rng.uniform(0.2, 0.5) * (rng.random() < 0.15)  # as a standards converter does
    flash = start + rng.uniform(0, 30)
    # The iris moves as play goes from sun to shade.
    iris = start + rng.uniform(0, 5) + np.array([0, rng.uniform(0.2, 1.2)])
    exposures = [1, np.exp(rng.uniform(-0.5, 0.5))]

    def exposure(time: float) -> Floats:
        # Played back and forth, so that a short clip never jumps.
        turn = int(first + (time - start) * speed) % (2 * len(clip))
        centre = np.array(CANVAS) / 2 + slack * np.sin(phase + sway * time)
        scale = np.array([mirror, 1]) / zoom
        framing = np.column_stack([np.diag(scale), centre - scale * np.array(CANVAS) / 2])
        framed = cv2.warpAffine(
            clip[min(turn, 2 * len(clip) - 1 - turn)],
            framing,
            CANVAS,
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REFLECT,
        )
        smear = np.abs(slack * sway * np.cos(phase + sway * time)) * zoom / 60
        framed = cv2.blur(framed, [int(pixels) + 1 for pixels in smear])
        small = cv2.resize(framed, THUMBNAIL, interpolation=cv2.INTER_AREA) * np.float32(gain)
        small = small * np.float32(np.interp(time, iris, exposures))
        if flash <= time < flash + 0.04:
            small = small * 1.3 + 25
        for effect in effects:
            small = effect(small, time)
        return np.asarray(small, np.float32)

    def blended(time: float) -> Floats:
        share = np.float32(blend * abs(np.sin(13 * time)))
        return (1 - share) * exposure(time) + share * exposure(time + 0.04)

    return blended if blend else exposure


def _compression(rng: Generator) -> Effect:
    """Blocky errors and lost detail, which build up until each key frame wipes them away."""
    period, blur = rng.uniform(0.5, 3), rng.uniform(0, 0.8) * (rng.random() < 0.4)
    strength = rng.uniform(0, 7) * (rng.random() < 0.5)
    blocks = rng.normal(0, strength, (8, 9, 16, 1)) + rng.normal(0, strength / 2, (8, 9, 16, 3))
    errors = [cv2.resize(field.astype(np.float32), THUMBNAIL) for field in blocks]

    def degrade(picture: Floats, time: float) -> Floats:
        group, age = divmod(float(time / period), 1)
        softened = picture + float(blur * age) * (cv2.blur(picture, (3, 3)) - picture)
        return np.asarray(softened + age * errors[int(group) % len(errors)], np.float32)

    return degrade


def _hoardings(stock: Stock, start: float, rng: Generator) -> Effect:
    """A band of LED boards that fades or snaps from one advert to the next."""
    width, height = THUMBNAIL
    stills = [stock.stills[index] for index in rng.integers(len(stock.stills), size=2)]
    old, new = (0.5 * still[:height, :width] + rng.uniform(0, 128, 3) for still in stills)
    line = rng.uniform(8, 30) + rng.uniform(-0.25, 0.25) * (np.arange(width) - width / 2)
    band = (rng.uniform(1.5, 7) - np.abs(np.arange(height)[:, None] - line)).clip(0, 1)[..., None]
    change = start + rng.uniform(0.3, 1.8) + np.array([0, rng.uniform(0, 0.6)])

    def cover(picture: Floats, time: float) -> Floats:
        advert = old + np.interp(time, change, [0, 1]) * (new - old)
        return np.asarray(picture + band * (advert - picture), np.float32)

    return cover


def _crossing(stock: Stock, start: float, rng: Generator) -> Effect:
    """Something out of focus that passes close to the camera."""
    width, height = THUMBNAIL
    still = _any_of(stock.stills, rng)
    left, top = rng.integers(60, CANVAS.width - 100), rng.integers(20, CANVAS.height - 60)
    texture = cv2.resize(still[top : top + 40, left : left + 40], (3 * width, height))
    middle, seconds = start + rng.uniform(0.4, 1.8), rng.uniform(0.2, 0.9) * rng.choice([-1, 1])
    reach = rng.uniform(0.2, 0.7) * width + rng.uniform(-0.3, 0.3) * np.arange(height)[:, None]

    def cover(picture: Floats, time: float) -> Floats:
        at = width / 2 + (time - middle) / seconds * 2 * width
        opacity = ((reach - np.abs(np.arange(width) - at)) / 8).clip(0, 1)[..., None]
        passing = np.roll(texture, int(at), axis=1)[:, :width]
        return np.asarray(picture + opacity * (passing - picture), np.float32)

    return cover


def _add_graphics(pictures: list[Pictures], rng: Generator) -> None:
    """Captions that pop on and off, and sometimes black bars: neither is a boundary."""
    width, height = THUMBNAIL
    for _ in range(2):
        first, left = rng.integers(len(pictures)), rng.integers(width // 3)
        top = rng.choice([3, height * 3 // 4])
        caption = rng.integers(0, 200, 3) + rng.integers(0, 55, (rng.integers(4, 14), 1, 1))
        right = left + rng.integers(20, width * 2 // 3)
        for picture in pictures[first : first + rng.integers(20, 150)]:
            picture[top : top + len(caption), left:right] = caption
    if rng.random() < 0.1:
        for picture in pictures:
            picture[:, : width // 8] = picture[:, -width // 8 :] = 0
