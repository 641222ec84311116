"""A dark page, with lettering that stays inside its room."""

from bisect import bisect_left
from dataclasses import dataclass

import cv2
import numpy as np

from touchline.media.pictures import Pictures, Size

Colour = tuple[int, int, int]

PAGE, TRACK, MUTED, INK = (14, 16, 22), (30, 33, 43), (150, 157, 172), (244, 246, 250)

_LONGEST_TEXT = 300


@dataclass(frozen=True)
class Style:
    size: int
    colour: Colour = INK
    weight: int = 400


class Canvas:
    def __init__(self, size: Size) -> None:
        self.pixels: Pictures = np.full((size.height, size.width, 3), PAGE, np.uint8)
        self._font = cv2.FontFace("sans")  # built into OpenCV, so the same on every machine

    def paste(self, picture: Pictures, x: int, y: int) -> None:
        height, width, _ = picture.shape
        self.pixels[y : y + height, x : x + width] = picture

    def write(self, text: str, x: int, baseline: int, style: Style, room: int) -> int:
        """From `x` rightwards, cut short to `room` pixels. Returns the width that it took."""
        text = self._shortened(_one_line(text), style, room)
        font, size, weight = self._font, style.size, style.weight
        cv2.putText(self.pixels, text, (x, baseline), style.colour, font, size, weight)
        return self.width_of(text, style)

    def write_up_to(self, text: str, x: int, baseline: int, style: Style) -> int:
        """A short text that ends at `x`. Returns its width."""
        width = self.width_of(text, style)
        return self.write(text, x - width, baseline, style, width)

    def width_of(self, text: str, style: Style) -> int:
        font, size, weight = self._font, style.size, style.weight
        _, _, width, _ = cv2.getTextSize((0, 0), _one_line(text), (0, 0), font, size, weight)
        return width

    def _shortened(self, text: str, style: Style, room: int) -> str:
        if self.width_of(text, style) <= room:
            return text
        endings = [f"{text[:length].rstrip()}…" for length in range(len(text))]
        fitting = bisect_left(endings, room, key=lambda ending: self.width_of(ending, style))
        return endings[fitting - 1] if fitting else ""


def _one_line(text: str) -> str:
    """Of printable characters only: a lone surrogate would crash OpenCV."""
    return "".join(c if c.isprintable() else " " for c in text[:_LONGEST_TEXT])
