"""A trained style as one safetensors file."""

import json

import safetensors.numpy
from safetensors import SafetensorError

from touchline.errors import FailedPreconditionError, InvalidArgumentError
from touchline.summarization.style import Fitted

FORMAT = 1

_DESCRIPTION = "touchline.style"


def encode_style(fitted: Fitted) -> bytes:
    description = {
        "format": FORMAT,
        "model": fitted.model,
        "settings": fitted.settings,
        "scores": fitted.scores,
    }
    return safetensors.numpy.save(dict(fitted.tensors), {_DESCRIPTION: json.dumps(description)})


def decode_style(data: bytes, name: str) -> Fitted:
    try:
        tensors = safetensors.numpy.load(data)
        # The library gives a file's metadata only by path. Its header follows an 8-byte length.
        header = json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])
        found = json.loads(header["__metadata__"][_DESCRIPTION])
        if found["format"] > FORMAT:
            raise FailedPreconditionError(
                f"{name} was trained by a newer Touchline; upgrade this one to use it."
            )
        return Fitted(found["model"], tensors, found["settings"], found["scores"])
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise InvalidArgumentError(
            f"{name} is not a style; give a file that `touchline train style` wrote, or one of "
            "SoccerHigh's checkpoints."
        ) from error
