"""The model's input: a row of numbers for each frame, at two frames a second."""

import io
import math
from tokenize import TokenError
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from touchline.errors import InvalidArgumentError
from touchline.media.source import Source
from touchline.summarization.style import Part
from touchline.summarization.styles.transformer.recipe import FRAME_RATE
from touchline.timeline import clock

Features = NDArray[np.floating[Any]]

MAX_WIDTH = 16_384
MAX_FILE_BYTES = 2 * 2**30
"""Over 50 hours of the paper's widest features."""

_SLACK_SECONDS = 5  # tools disagree a little about where a video ends


def read_features(source: Source) -> NDArray[np.float16]:
    """A `.npy` file, at half precision so that a whole training set fits in memory."""
    with source.open() as stream:
        try:
            _check_header(stream, source.name)
            stream.seek(0)
            stored = npy.read_array(stream, allow_pickle=False)
        except (ValueError, TokenError) as error:
            raise InvalidArgumentError(
                f"{source.name} is not a NumPy array; give a .npy file with a row for each frame."
            ) from error
    with np.errstate(over="ignore"):
        features = stored.astype(np.float16, order="C", copy=False)
    if not (sound := np.isfinite(features).all(axis=1)).all():
        raise InvalidArgumentError(
            f"Row {sound.argmin()} of {source.name} holds NaN or a number beyond "
            f"±{np.finfo(np.float16).max:.0f}; extract the features again."
        )
    return features


def features_of(part: Part, name: str) -> Features:
    """The features that came with a video, once they are seen to be as long as it is."""
    if part.features is None:
        raise InvalidArgumentError(f"There are no features for {name}; give a .npy file for it.")
    seconds, duration = len(part.features) / FRAME_RATE, part.timeline.duration
    if not seconds or abs(seconds - duration) > _SLACK_SECONDS:
        raise InvalidArgumentError(
            f"The features for {name} cover {clock(seconds)} at {FRAME_RATE} frames a second, "
            f"and its video lasts {clock(duration)}; give the features of that same video."
        )
    return part.features


def padded(rows: Features, length: int) -> NDArray[np.float32]:
    """`rows`, with the last repeated up to `length`."""
    return np.pad(rows.astype(np.float32), ((0, length - len(rows)), (0, 0)), mode="edge")


def _check_header(stream: BinaryIO, name: str) -> None:
    first_version = npy.read_magic(stream) == (1, 0)
    read_header = npy.read_array_header_1_0 if first_version else npy.read_array_header_2_0
    shape, _, dtype = read_header(stream)
    if dtype.kind != "f":
        raise InvalidArgumentError(
            f"{name} holds values of type {dtype.name}; give floating-point features."
        )
    if len(shape) != 2 or min(shape) < 1 or shape[1] > MAX_WIDTH:
        raise InvalidArgumentError(
            f"{name} has the shape {shape}; give a row for each frame, of 1 to {MAX_WIDTH} numbers."
        )
    size, start = math.prod(shape) * dtype.itemsize, stream.tell()
    if size > MAX_FILE_BYTES:
        raise InvalidArgumentError(
            f"{name} holds over {MAX_FILE_BYTES // 2**30} GiB; give the features of one video."
        )
    if stream.seek(0, io.SEEK_END) - start < size:
        raise InvalidArgumentError(
            f"{name} ends before its {shape[0]} rows do; copy or download it again."
        )
