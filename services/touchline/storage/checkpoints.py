"""Reads the tensors of a PyTorch or safetensors file, and runs no code from it."""

import io
import threading
import zipfile
from collections.abc import Collection, Mapping
from typing import BinaryIO

import safetensors.torch
import torch
from torch import Tensor

from touchline.errors import InvalidArgumentError, TouchlineError

MAX_CHECKPOINT_BYTES = 6 * 2**30
"""Unpacked. SoccerMaster's backbone takes 1.4 GB, or thrice that with an optimiser's state."""


_ALLOW_LIST = threading.Lock()  # torch has one for the whole process


class _Unread:
    """Takes the place of a pickled class, so that none of that class's code runs."""

    def __init__(self, *arguments: object) -> None: ...


def read_tensors(stream: BinaryIO, name: str, skipped: Collection[str] = ()) -> dict[str, Tensor]:
    """Whether bare or under `state_dict`, and without the prefix that `DataParallel` adds.

    `skipped` names the classes that may be pickled beside them.
    """
    try:
        saved = _read(stream, name, skipped)
    except (TouchlineError, MemoryError):
        raise
    except Exception as error:  # a damaged pickle can raise nearly anything
        raise InvalidArgumentError(
            f"{name} is cut short, damaged, or not a PyTorch or safetensors checkpoint; copy or "
            "download it again."
        ) from error
    state = saved.get("state_dict", saved) if isinstance(saved, Mapping) else None
    if not isinstance(state, Mapping) or not all(map(_is_dense, state.values())):
        raise InvalidArgumentError(
            f"{name} holds no state dict; save the model's `state_dict()`, bare or under "
            "the key 'state_dict'."
        )
    return {str(key).removeprefix("module."): tensor.detach() for key, tensor in state.items()}


def _read(stream: BinaryIO, name: str, skipped: Collection[str]) -> object:
    if stream.read(9)[8:] == b"{":  # safetensors opens with its header's length, then JSON
        _check_size(stream.seek(0, io.SEEK_END), name)
        stream.seek(0)
        return safetensors.torch.load(stream.read())
    with zipfile.ZipFile(stream) as archive:
        _check_size(sum(entry.file_size for entry in archive.infolist()), name)
    stream.seek(0)
    classes = torch.serialization.get_unsafe_globals_in_checkpoint(stream)
    if code := {*classes} - {*skipped}:
        raise InvalidArgumentError(
            f"{name} pickles {min(code)!r:.80}, and only weights are read; save the model's "
            "`state_dict()` alone."
        )
    stream.seek(0)
    with _ALLOW_LIST, torch.serialization.safe_globals([(_Unread, each) for each in classes]):
        return torch.load(stream, map_location="cpu", weights_only=True)


def _check_size(size: int, name: str) -> None:
    if size > MAX_CHECKPOINT_BYTES:
        raise InvalidArgumentError(
            f"{name} holds over {MAX_CHECKPOINT_BYTES // 2**30} GiB; save the model's "
            "`state_dict()` alone."
        )


def _is_dense(value: object) -> bool:
    return isinstance(value, Tensor) and value.layout == torch.strided and value.is_cpu
