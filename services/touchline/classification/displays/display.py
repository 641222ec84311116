"""Writes an attribution in the form that a file's suffix asks for."""

from pathlib import Path

import numpy as np

from touchline.classification.classifier import Attribution, Clip, Verdict
from touchline.classification.displays.footage import open_footage
from touchline.classification.displays.moments import Moments
from touchline.classification.displays.sheet import write_sheet
from touchline.classification.displays.titles import titles_for
from touchline.classification.displays.video import write_video
from touchline.errors import InvalidArgumentError
from touchline.media.source import Source
from touchline.timeline import Span
from touchline.work import Progress

_STAGE = "drawing the explanation"
_PICTURED = {".mp4": write_video, ".png": write_sheet}


def write_display(
    path: Path,
    source: Source,
    span: Span | None,
    clip: Clip,
    verdict: Verdict,
    attribution: Attribution,
    progress: Progress,
) -> None:
    """`clip` was read from that `span` of `source`, which is read again at its own shape."""
    progress(_STAGE, 0)
    if (suffix := path.suffix.lower()) == ".npz":
        _write_arrays(path, clip, attribution)
    elif suffix in _PICTURED:
        footage, moments = open_footage(source, span), Moments.of(clip, attribution)
        titles = titles_for(verdict, attribution)
        _PICTURED[suffix](path, footage, moments, titles, lambda done: progress(_STAGE, done))
    else:
        raise InvalidArgumentError(
            f"An explanation cannot be written as {path.name}; end the name in .mp4, .png or .npz."
        )


def _write_arrays(path: Path, clip: Clip, attribution: Attribution) -> None:
    with path.open("wb") as file:  # given a name, NumPy would add ".npz" to ".NPZ"
        np.savez_compressed(
            file,
            maps=attribution.maps,
            frame_weights=attribution.frame_weights,
            times=np.array(clip.times),
            label=attribution.label,
            method=attribution.method.value,
        )
