"""Frozen dataclasses as JSON that carries a format version.

A field may be added with a default, and older records still load. Any other change needs a new
`FORMAT`. This is written out because importing pydantic takes longer than choosing a reel.
"""

import json
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from touchline.errors import DataLossError, FailedPreconditionError

FORMAT = 1

Record = TypeVar("Record")


def encode(record: object) -> bytes:
    document = {"format": FORMAT, "record": record}
    return json.dumps(document, default=vars, allow_nan=False, separators=(",", ":")).encode()


def decode(kind: type[Record], data: bytes, name: str) -> Record:
    try:
        document = json.loads(data)
        if document["format"] > FORMAT:
            raise FailedPreconditionError(
                f"{name} was stored by a newer Touchline; upgrade this one to read it."
            )
        record: Record = _builder(kind)(document["record"])  # type: ignore[arg-type]
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise DataLossError(
            f"The stored record of {name} is damaged; delete it and make it again."
        ) from error
    return record


@cache
def _builder(kind: Any) -> Callable[[Any], Any]:
    """The function that turns parsed JSON into a value of this type."""
    if isinstance(kind, type) and is_dataclass(kind):
        builders = {name: _builder(hint) for name, hint in get_type_hints(kind).items()}
        return lambda found: kind(
            **{name: builders[name](value) for name, value in found.items() if name in builders}
        )
    if get_origin(kind) is tuple:
        build_item = _builder(get_args(kind)[0])
        return lambda items: tuple(map(build_item, items))
    if get_origin(kind) is UnionType:
        (build_present,) = (_builder(option) for option in get_args(kind) if option is not NoneType)
        return lambda value: None if value is None else build_present(value)
    return kind  # type: ignore[no-any-return]  # a number, a string or an enum converts itself
