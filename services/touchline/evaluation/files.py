"""Reads a benchmark's small files, and says which one is at fault."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from touchline.errors import InvalidArgumentError
from touchline.media.source import Source, read_whole

MAX_MEGABYTES = 64


def read_bytes(source: Source) -> bytes:
    return read_whole(source, MAX_MEGABYTES << 20)


def read_text(source: Source) -> str:
    try:
        return read_bytes(source).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InvalidArgumentError(f"{source.name} is not UTF-8 text; save it as that.") from None


def read_json(source: Source, **options: Any) -> Any:
    try:
        return json.loads(read_bytes(source), **options)
    except (ValueError, RecursionError) as error:
        raise InvalidArgumentError(f"{source.name} is not JSON ({error}); correct it.") from None


@contextmanager
def expecting(what: str, place: str) -> Iterator[None]:
    """Turns a missing or mistyped field into an error that names its place."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        raise InvalidArgumentError(
            f"{place} does not give {what}; restore it from the original."
        ) from None
