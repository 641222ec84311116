"""Listing and deleting each kind of stored resource."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from touchline.cli.output import printable
from touchline.errors import InvalidArgumentError

if TYPE_CHECKING:
    from google.protobuf.message import Message

Call = Callable[[str, Any], Any]

_SINGULARS = {"videos": "Video", "matches": "Match", "reels": "Reel", "uploads": "Upload"}
KINDS = tuple(_SINGULARS)


def list_resources(call: Call, kind: str) -> "Message":
    """Every page, as one response."""
    from touchline.api.paging import every_item

    method = f"List{kind.title()}"
    items = every_item(partial(call, method), _message(f"{method}Request"), kind)
    response: Message = _message(f"{method}Response", **{kind: list(items)})
    return response


def delete_resource(call: Call, name: str, force: bool) -> "Message":
    kind = name.partition("/")[0]
    if kind not in KINDS:
        raise InvalidArgumentError(
            f"{name} is not the name of anything stored; give one that `touchline list` shows."
        )
    method = f"Delete{_SINGULARS[kind]}"
    options = {"force": force} if kind == "matches" else {}
    response: Message = call(method, _message(f"{method}Request", name=printable(name), **options))
    return response


def _message(name: str, /, **fields: Any) -> Any:
    from touchline.v1 import match_pb2, reel_pb2, transfer_pb2, video_pb2

    messages = vars(match_pb2) | vars(reel_pb2) | vars(transfer_pb2) | vars(video_pb2)
    return messages[name](**fields)
