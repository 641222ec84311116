"""A contact sheet: the verdict, the strip, and each frame that the model saw under its map."""

from collections.abc import Callable
from contextlib import closing
from math import ceil, sqrt
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from touchline.classification.displays.canvas import INK, MUTED, Canvas, Style
from touchline.classification.displays.footage import Footage, fitted
from touchline.classification.displays.heat import colours, overlaid
from touchline.classification.displays.moments import Moments
from touchline.classification.displays.strip import Strip, timecode
from touchline.classification.displays.titles import Titles
from touchline.media.pictures import Size
from touchline.timeline import Span

_WIDEST, _NARROWEST, _TALLEST_TILE = 1600, 720, 900
_MARGIN, _GAP = 32, 12
_TITLE_HEIGHT, _STRIP_HEIGHT, _CAPTION_HEIGHT = 88, 64, 32
_KEY = Size(120, 10)
_SMALL, _STRONG = Style(15, MUTED), Style(15, INK, 600)


def write_sheet(
    path: Path, footage: Footage, moments: Moments, titles: Titles, advance: Callable[[float], None]
) -> None:
    count, span = len(moments.times), footage.span
    columns, timed = _columns(count, footage.size), count > 1
    tile = fitted(footage.size, Size((_WIDEST + _GAP) // columns - _GAP, _TALLEST_TILE))
    step = Size(tile.width + _GAP, tile.height + timed * (_CAPTION_HEIGHT + _GAP // 2))
    room = max(columns * step.width - _GAP, _NARROWEST)
    left = _MARGIN + (room - (columns * step.width - _GAP)) // 2
    top = _TITLE_HEIGHT + timed * (_STRIP_HEIGHT + _CAPTION_HEIGHT + _GAP)
    foot = _GAP if timed else _MARGIN
    canvas = Canvas(Size(room + 2 * _MARGIN, top + ceil(count / columns) * step.height + foot))

    baseline = _TITLE_HEIGHT - 26
    taken = _draw_key(canvas, _MARGIN + room, baseline)
    titles.draw(canvas, _MARGIN, baseline, 34, room - taken - _MARGIN)
    if timed:
        _draw_strip(canvas, moments, span, room)
    with closing(footage.pictures(moments.times, tile)) as pictures:
        for index, picture in enumerate(pictures):
            row, column = divmod(index, columns)
            x, y = left + column * step.width, top + row * step.height
            canvas.paste(overlaid(picture, moments.maps[index]), x, y)
            if timed:
                _draw_caption(canvas, moments, index, span, (x, y + tile.height), tile.width)
            advance((index + 1) / count)
    Image.fromarray(canvas.pixels).save(path, "PNG", compress_level=3)


def _columns(count: int, shape: Size) -> int:
    """For a sheet a little wider than it is high, with few empty places."""
    ideal = min(max(sqrt(1.5 * count * shape.height / shape.width), 3), count, 10)
    return min(range(1, count + 1), key=lambda n: abs(n - ideal) + 0.4 * (-count % n))


def _draw_key(canvas: Canvas, right: int, baseline: int) -> int:
    """Returns its width."""
    x = right - canvas.write_up_to("more", right, baseline, _SMALL) - _GAP // 2 - _KEY.width
    ramp = np.tile(np.linspace(0, 1, _KEY.width, dtype=np.float32), (_KEY.height, 1))
    canvas.paste(colours(ramp), x, baseline - _KEY.height)
    x -= _GAP // 2
    return right - x + canvas.write_up_to("matters less", x, baseline, _SMALL)


def _draw_strip(canvas: Canvas, moments: Moments, span: Span, room: int) -> None:
    canvas.paste(Strip(moments, span, Size(room, _STRIP_HEIGHT)).picture, _MARGIN, _TITLE_HEIGHT)
    baseline, name = _TITLE_HEIGHT + _STRIP_HEIGHT + 22, "importance over time"
    canvas.write(timecode(span.start, span), _MARGIN, baseline, _SMALL, room)
    canvas.write(
        name, _MARGIN + (room - canvas.width_of(name, _SMALL)) // 2, baseline, _SMALL, room
    )
    canvas.write_up_to(timecode(span.end, span), _MARGIN + room, baseline, _SMALL)


def _draw_caption(
    canvas: Canvas, moments: Moments, index: int, span: Span, corner: tuple[int, int], width: int
) -> None:
    """A bar as long as the frame's weight, over its time and that weight."""
    (x, y), weight = corner, float(moments.weights[index])
    colour = colours(moments.weights[index : index + 1])[0].tolist()
    cv2.rectangle(canvas.pixels, (x, y + 2), (x + round(weight * (width - 1)), y + 5), colour, -1)
    style = _STRONG if index == moments.weights.argmax() else _SMALL
    taken = canvas.write_up_to(f"{weight:.2f}", x + width, y + 24, style)
    canvas.write(timecode(moments.times[index], span), x, y + 24, style, width - taken)
