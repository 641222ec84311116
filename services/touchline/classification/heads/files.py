"""A head as one safetensors file."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from touchline.classification.heads.head import Head, Topics
from touchline.classification.heads.linear import Floats, Linear
from touchline.classification.heads.scenes import Scenes
from touchline.errors import InvalidArgumentError
from touchline.media.pictures import Size
from touchline.storage.tensors import Tensors, decode_tensors, encode_tensors

FORMAT = 1
DEFAULT_FILE = Path(__file__).with_name("default.safetensors")
WIDTH = 768

_SIDES = range(16, 513, 16)  # whole patches


@cache
def default_head() -> Head:
    return read_head(DEFAULT_FILE.read_bytes(), DEFAULT_FILE.name)


def encode_head(head: Head) -> bytes:
    arrays = {
        "scenes.weight": head.scenes.detector.weight,
        "scenes.bias": head.scenes.detector.bias,
        "scenes.meanings": head.scenes.meanings,
        "scenes.sequels": head.scenes.sequels,
        "nearness.weight": head.scenes.nearness.weight,
        "nearness.bias": head.scenes.nearness.bias,
        "topics.soccer": head.topics.soccer,
        "topics.others": head.topics.others,
        "readout.weight": head.readout.weight,
        "readout.bias": head.readout.bias,
    }
    tensors = {key: np.ascontiguousarray(array, np.float32) for key, array in arrays.items()}
    return encode_tensors(
        "head", FORMAT, tensors, labels=head.labels, picture=head.picture, off_topic=head.off_topic
    )


def read_head(data: bytes, name: str) -> Head:
    try:
        return _head(*decode_tensors("head", FORMAT, data, name))
    except (KeyError, TypeError, ValueError) as error:
        raise InvalidArgumentError(
            f"{name} is not a classifier; give a file that `touchline train classifier` wrote."
        ) from error


def _head(tensors: Tensors, description: Any) -> Head:
    def array(key: str, *shape: int) -> Floats:
        found = tensors[key].astype(np.float32)
        if found.shape != shape or not found.size or not np.isfinite(found).all():
            raise ValueError(key)
        return found

    def linear(key: str, inputs: int, outputs: int) -> Linear:
        return Linear(array(f"{key}.weight", inputs, outputs), array(f"{key}.bias", outputs))

    def topic(key: str) -> Floats:
        return array(key, WIDTH, tensors[key].size // WIDTH)

    labels = tuple(map(str, description["labels"]))
    picture = Size(*(_SIDES[_SIDES.index(side)] for side in description["picture"]))
    count, known = tensors["scenes.meanings"].shape
    scenes = Scenes(
        linear("scenes", WIDTH, count),
        array("scenes.meanings", count, known),
        array("scenes.sequels", count, known),
        linear("nearness", WIDTH, 1),
    )
    if len(set(labels)) < len(labels) or scenes.meanings.min() <= 0 or scenes.sequels.min() < 0:
        raise ValueError("its probabilities would not sum to 1")
    return Head(
        labels,
        picture,
        scenes,
        Topics(topic("topics.soccer"), topic("topics.others")),
        linear("readout", known + WIDTH, len(labels)),
        tuple(description["off_topic"]),
    )
