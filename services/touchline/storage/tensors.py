"""Named arrays and a JSON description of them, as one safetensors file."""

import json
from collections.abc import Mapping
from typing import Any

import safetensors.numpy
from numpy.typing import NDArray
from safetensors import SafetensorError

from touchline.errors import FailedPreconditionError

Tensors = Mapping[str, NDArray[Any]]


def encode_tensors(kind: str, version: int, tensors: Tensors, **description: Any) -> bytes:
    described = json.dumps({"format": version, **description})
    return safetensors.numpy.save(dict(tensors), {f"touchline.{kind}": described})


def decode_tensors(kind: str, version: int, data: bytes, name: str) -> tuple[Tensors, Any]:
    """Raises ValueError if the file is not of that kind."""
    try:
        tensors = safetensors.numpy.load(data)
        # The library gives a file's metadata only by path. Its header follows an 8-byte length.
        header = json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])
        description = json.loads(header["__metadata__"][f"touchline.{kind}"])
        if description["format"] > version:
            raise FailedPreconditionError(
                f"{name} was trained by a newer Touchline; upgrade this one to use it."
            )
    except (SafetensorError, KeyError, TypeError) as error:
        raise ValueError(f"not a {kind}") from error
    return tensors, description
