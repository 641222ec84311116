"""RapidOCR's two PP-OCR models: one shows where there is lettering, the other reads a line of it.

They run straight from the files in its wheel. Its own front end would fetch what it finds missing,
pads every line to the cost of a long one, and does not say where each character is.
"""

import os
from functools import cache
from importlib.resources import files
from typing import Any

import cv2
import numpy as np

from touchline.analysis.arrays import Floats, runs
from touchline.analysis.board.text import Box, Line
from touchline.media.pictures import Grey

_DETECTOR, _RECOGNISER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"
_STRIDE = 32  # the detector takes multiples of this
_LINE_HEIGHT = 48  # and the recogniser this alone
_MARGIN = 0.2  # of the lettering's height
_WIDE_GAP = 1.5  # likewise, from the middle of one character to the next
_SURE = 0.6
_LONE_WIDENING = 2  # more than this spoils type of ordinary width
_FIGURES = "0123456789:-+ "
_LOOKALIKES = {"0": "OoD", "1": "Il", "5": "S", "8": "B", ":": "."}


def lettering_map(picture: Grey) -> Floats:
    """For each pixel, the chance that it is in the core of a line of text."""
    height, width = picture.shape
    padded = np.pad(picture, [(0, -height % _STRIDE), (0, -width % _STRIDE)])
    return _run(_DETECTOR, padded)[0, :height, :width]


def read_line(picture: Grey, box: Box, *, figures: bool = False, lone: bool = False) -> Line:
    """What is written in `box`, which fits the lettering closely.

    Where only `figures` can stand, a blurred character is taken for the likeliest of them.
    A `lone` character is widened: with no others to show that the type is narrow, 7 reads as 1.
    """
    height, width = picture.shape
    wider = box.padded(_MARGIN * box.height, _MARGIN * box.height).inside(width, height)
    crop = picture[wider.pixels]
    if not crop.size:
        return Line("", box, ())
    across = _LINE_HEIGHT / crop.shape[0] * (_LONE_WIDENING if lone else 1)
    size = max(round(crop.shape[1] * across), _LINE_HEIGHT // 2), _LINE_HEIGHT
    line = np.asarray(cv2.resize(crop, size, interpolation=cv2.INTER_CUBIC), np.uint8)
    chances = _run(_RECOGNISER, line)
    alphabet = _alphabet()
    if figures:
        alphabet, chances = ["", *_FIGURES], _as_figures(chances)
    step = wider.width / len(chances)
    found = [(alphabet[code], wider.left + at * step, p) for code, at, p in _characters(chances)]
    if not figures and max((p for text, _, p in found if text.isalnum()), default=0) < _SURE:
        found = []  # a crest, a flag or a face in the crowd
    return _spaced([(text, centre) for text, centre, _ in found], box)


def _characters(chances: Floats) -> list[tuple[int, float, float]]:
    """Greedy CTC decoding: each character's code, its middle in columns, and its chance."""
    best = chances.argmax(axis=1)
    stretches = [(run, code) for code in set(best.tolist()) - {0} for run in runs(best == code)]
    return [
        (code, (run.start + run.stop) / 2, float(chances[run, code].max()))
        for run, code in sorted(stretches, key=lambda stretch: stretch[0].start)
    ]


def _as_figures(chances: Floats) -> Floats:
    codes = _codes()
    kept = [[codes[alike] for alike in f + _LOOKALIKES.get(f, "")] for f in _FIGURES]
    return np.stack([chances[:, group].sum(axis=1) for group in [[0], *kept]], axis=1)


def _spaced(characters: list[tuple[str, float]], box: Box) -> Line:
    """The recogniser drops many spaces, and makes one of any gap however wide."""
    text, centres = "", list[float]()
    spaced = False
    for character, centre in characters:
        if character.isspace():
            spaced = True
            continue
        if centres and (spaced or centre - centres[-1] > _WIDE_GAP * box.height):
            text += "\t" if centre - centres[-1] > 1.3 * _WIDE_GAP * box.height else " "
            centres.append(centre)
        text, spaced = text + character, False
        centres.append(centre)
    return Line(text, box, tuple(centres))


def _run(model: str, picture: Grey) -> Floats:
    planes = np.broadcast_to(picture.astype(np.float32) / 127.5 - 1, (1, 3, *picture.shape))
    return np.asarray(_session(model).run(None, {"x": np.ascontiguousarray(planes)})[0][0])


@cache
def _alphabet() -> list[str]:
    """By the recogniser's codes, of which the first is CTC's blank."""
    listed: str = _session(_RECOGNISER).get_modelmeta().custom_metadata_map["character"]
    return ["", *listed.splitlines(), " "]


@cache
def _codes() -> dict[str, int]:
    return {character: code for code, character in enumerate(_alphabet())}


@cache
def _session(model: str) -> Any:
    # ONNX Runtime reports to its makers from the moment it loads, unless this is set first.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime  # type: ignore[import-untyped]

    onnxruntime.disable_telemetry_events()  # Windows' own tracing ignores the variable
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the executor spreads the work
    options.log_severity_level = 4
    weights = files("rapidocr").joinpath("models", model).read_bytes()
    return onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
