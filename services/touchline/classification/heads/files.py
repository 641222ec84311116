"""A head as one safetensors file."""

from functools import cache
from importlib.resources import files

import numpy as np

from touchline.classification.heads.head import Head, Linear
from touchline.errors import InvalidArgumentError
from touchline.media.pictures import Size
from touchline.storage.tensors import Tensors, decode_tensors, encode_tensors

FORMAT = 1
DEFAULT_FILE = "default.safetensors"

_LAYERS = ("cues", "readout", "topics")


@cache
def default_head() -> Head:
    return read_head(files(__package__).joinpath(DEFAULT_FILE).read_bytes(), DEFAULT_FILE)


def encode_head(head: Head) -> bytes:
    tensors = {
        f"{layer}.{part}": np.ascontiguousarray(array, np.float32)
        for layer in _LAYERS
        for part, array in vars(getattr(head, layer)).items()
    }
    return encode_tensors("head", FORMAT, tensors, labels=head.labels, picture=head.picture)


def read_head(data: bytes, name: str) -> Head:
    try:
        tensors, found = decode_tensors("head", FORMAT, data, name)
        layers = [_linear(tensors, layer) for layer in _LAYERS]
        return Head(tuple(found["labels"]), Size(*found["picture"]), *layers)
    except (KeyError, TypeError, ValueError) as error:
        raise InvalidArgumentError(
            f"{name} is not a classifier; give a file that `touchline train classifier` wrote."
        ) from error


def _linear(tensors: Tensors, layer: str) -> Linear:
    return Linear(tensors[f"{layer}.weight"], tensors[f"{layer}.bias"])
