"""Finds the lines of text in a band of the picture, cut so that the recogniser reads them well.

It reads best from a close crop in one colour. A board sets dark on light beside light on dark, and
from a crop across both it drops whole words.
"""

from statistics import median

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import maximum_filter, median_filter

from touchline.analysis.arrays import Floats, runs
from touchline.analysis.board.ocr import lettering_map, read_line
from touchline.analysis.board.text import Box, Line
from touchline.media.pictures import Grey

_FAINT = 0.2  # lone digits barely show
_LEAST_HEIGHT, _MOST_HEIGHT = 7, 64  # pixels
_LONGEST = 32  # heights; a ticker or an advertising board runs longer
_MOST_LINES, _MOST_BLOTS = 40, 12
_PLATE_CONTRAST = 70  # grey levels
_FAINTEST_INK = 25
_MARGIN = 0.15  # heights
_ROW_REACH = 7  # heights


def find_lines(picture: Grey, band: slice) -> list[Line]:
    boxes = [plate for box in _boxes(picture, band) for plate in _plates(picture, box)]
    lines = (read_line(picture, box) for box in boxes[:_MOST_LINES])
    return [line for line in lines if line.text]


def read_rows(picture: Grey, boxes: list[Box]) -> list[Line]:
    """The rows that `boxes` stand on, read right across: for what the detector passed over."""
    return [read_line(picture, strip) for strip in _rows(picture, boxes)]


def read_blots(picture: Grey, boxes: list[Box]) -> list[Line]:
    """Each small patch of ink on a plain ground, in the rows of `boxes` and in none of them."""
    blots = [
        blot
        for strip in _rows(picture, boxes)
        for blot in _blots(picture, strip)
        if not any(blot.meets(box) for box in boxes)
    ]
    return [read_line(picture, blot) for blot in blots[:_MOST_BLOTS]]


def _rows(picture: Grey, boxes: list[Box]) -> list[Box]:
    rows: list[list[Box]] = []
    for box in sorted(boxes, key=lambda box: box.left):
        for row in rows:
            if row[-1].level_with(box) and row[-1].gap_across(box) < 2 * _ROW_REACH * box.height:
                row.append(box)
                break
        else:
            rows.append([box])
    strips = [
        Box(row[0].left, median(b.top for b in row), row[-1].right, median(b.bottom for b in row))
        for row in rows
    ]
    return [
        strip.padded(_ROW_REACH * strip.height).inside(*picture.shape[::-1]) for strip in strips
    ]


def _blots(picture: Grey, strip: Box) -> list[Box]:
    crop, unit = picture[strip.padded(0, 1.5 * _MARGIN * strip.height).pixels], strip.height
    inked = maximum_filter(_ink(crop) > 2 * _FAINTEST_INK, round(unit / 3))
    return [
        Box(strip.left + run.start, strip.top, strip.left + run.stop, strip.bottom)
        for run in runs(inked)
        if unit / 3 < run.stop - run.start < 1.5 * unit and crop[[0, -1], run].std() < _FAINTEST_INK
    ]


def _boxes(picture: Grey, band: slice) -> list[Box]:
    cores = (lettering_map(picture[band]) > _FAINT).astype(np.uint8)
    _, _, shapes, middles = cv2.connectedComponentsWithStats(cores)
    boxes = []
    for (left, _, width, height, area), (_, middle) in zip(shapes[1:], middles[1:], strict=True):
        thickness = float(area / width)
        if thickness < _LEAST_HEIGHT / 1.5 or height > 2 * thickness:  # specks, and what slants
            continue
        columns = slice(
            max(round(left - 0.6 * thickness), 0), round(left + width + 0.6 * thickness)
        )
        rows = _inked_rows(picture[:, columns], band.start + round(middle), round(1.6 * thickness))
        box = Box(columns.start, rows.start, columns.stop, rows.stop)
        if _LEAST_HEIGHT <= box.height <= _MOST_HEIGHT and box.width < _LONGEST * box.height:
            boxes.append(box)
    return boxes


def _inked_rows(strip: Grey, middle: int, reach: int) -> slice:
    """The rows round `middle` that upright strokes cross."""
    first = max(middle - reach, 0)
    strokes = np.abs(np.diff(strip[first : middle + reach + 1].astype(np.int16))).mean(axis=1)
    centre = middle - first
    inked = strokes >= 0.42 * strokes[max(centre - 2, 0) : centre + 3].mean()
    inked[max(centre - 2, 0) : centre + 3] = True
    run = next(run for run in runs(inked) if run.start <= centre < run.stop)
    return slice(first + run.start, first + run.stop)


def _plates(picture: Grey, box: Box) -> list[Box]:
    """Split where the ground behind the lettering turns from light to dark."""
    crop = picture[box.padded(0, _MARGIN * box.height).pixels]
    # Most of any square of it is ground, and nearly all of its first and last rows.
    weighted = np.vstack([crop, crop[[0, 1, -2, -1] * (len(crop) // 6)]])
    squares = sliding_window_view(np.pad(weighted, [(0, 0), (4, 4)], "edge"), 9, axis=1)
    ground = median_filter(np.median(squares, axis=(0, 2)), round(box.height) | 1)
    darkest, lightest = np.percentile(ground, [5, 95])
    parts = [slice(0, len(ground))]
    if lightest - darkest > _PLATE_CONTRAST:
        light = ground > (darkest + lightest) / 2
        parts = [run for run in (*runs(light), *runs(~light)) if run.stop - run.start > box.height]
    plates = [(box.left + part.start, _inked_columns(crop[:, part])) for part in parts]
    return [
        Box(left + ink.start, box.top, left + ink.stop, box.bottom) for left, ink in plates if ink
    ]


def _inked_columns(crop: Grey) -> slice | None:
    ink = _ink(crop)
    inked = np.flatnonzero(ink > max(0.45 * float(np.percentile(ink, 90)), _FAINTEST_INK))
    return slice(int(inked[0]), int(inked[-1]) + 1) if len(inked) else None


def _ink(crop: Grey) -> Floats:
    """By column. Letters stop short of the top and the bottom, and a plate's edge does not."""
    return np.asarray(np.abs(crop[2:-2] - crop[[0, -1]].mean(axis=0)).max(axis=0), np.float32)
