"""A trained style as one safetensors file."""

from touchline.errors import InvalidArgumentError
from touchline.storage.tensors import decode_tensors, encode_tensors
from touchline.summarization.style import Fitted

FORMAT = 1


def encode_style(fitted: Fitted) -> bytes:
    description = {"model": fitted.model, "settings": fitted.settings, "scores": fitted.scores}
    return encode_tensors("style", FORMAT, fitted.tensors, **description)


def decode_style(data: bytes, name: str) -> Fitted:
    try:
        tensors, found = decode_tensors("style", FORMAT, data, name)
        return Fitted(found["model"], tensors, found["settings"], found["scores"])
    except (KeyError, ValueError) as error:
        raise InvalidArgumentError(
            f"{name} is not a style; give a file that `touchline train style` wrote, or one of "
            "SoccerHigh's checkpoints."
        ) from error
