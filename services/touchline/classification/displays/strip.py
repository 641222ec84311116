"""Importance over time, as a chart that is higher and hotter where the frames count for more."""

import cv2
import numpy as np

from touchline.classification.displays.canvas import INK, TRACK
from touchline.classification.displays.heat import colours
from touchline.classification.displays.moments import Moments
from touchline.media.pictures import Pictures, Size
from touchline.timeline import Span

_DOT = 3
_HEADROOM = 2 * _DOT
_FRACTION_BITS = 4


class Strip:
    def __init__(self, moments: Moments, span: Span, size: Size) -> None:
        self._ends, self._width = (span.start, span.end), size.width
        weights = np.interp(np.linspace(*self._ends, size.width), moments.times, moments.weights)
        tallest = size.height - 2 * _HEADROOM
        above_foot = np.arange(size.height)[::-1, None] - _HEADROOM // 2
        covered = (weights * tallest - above_foot + 1).clip(0, 1)[..., None]
        chart = covered * colours(weights.astype(np.float32)) + (1 - covered) * TRACK
        self.picture: Pictures = np.ascontiguousarray(chart, np.uint8)
        for time, weight in zip(moments.times, moments.weights.tolist(), strict=True):
            y = size.height - 1 - _HEADROOM // 2 - weight * tallest
            centre, radius = _fine(self._x(time), y), _DOT << _FRACTION_BITS
            cv2.circle(self.picture, centre, radius, INK, cv2.FILLED, cv2.LINE_AA, _FRACTION_BITS)

    def with_playhead(self, time: float) -> Pictures:
        picture, x = self.picture.copy(), self._x(time)
        ends = _fine(x, 0), _fine(x, len(picture))
        for colour, thickness in ((TRACK, 5), (INK, 2)):  # edged, to show on the hottest colour
            cv2.line(picture, *ends, colour, thickness, cv2.LINE_AA, _FRACTION_BITS)
        return picture

    def _x(self, time: float) -> float:
        return float(np.interp(time, self._ends, (0, self._width - 1)))


def timecode(seconds: float, span: Span) -> str:
    """Fine enough to tell apart the frames of a clip that long."""
    decimals = 2 if span.duration < 5 else 1
    minutes, rest = divmod(round(seconds, decimals), 60)
    return f"{minutes:.0f}:{rest:0{3 + decimals}.{decimals}f}"


def _fine(x: float, y: float) -> tuple[int, int]:
    return round(x * (1 << _FRACTION_BITS)), round(y * (1 << _FRACTION_BITS))
