"""Listing, showing and deleting each kind of stored resource."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from touchline.cli.tables import Columns, print_table, printable, timecode
from touchline.errors import InvalidArgumentError

if TYPE_CHECKING:
    from google.protobuf.message import Message

Call = Callable[[str, Any], Any]

_SINGULARS = {
    "videos": "Video",
    "matches": "Match",
    "reels": "Reel",
    "styles": "Style",
    "classifiers": "Classifier",
    "files": "File",
    "uploads": "Upload",
}
KINDS = tuple(_SINGULARS)


def list_resources(call: Call, kind: str) -> "Message":
    """Every page, as one response."""
    from touchline.api.paging import every_item

    method = f"List{kind.title()}"
    items = every_item(partial(call, method), _message(f"{method}Request"), kind)
    response: Message = _message(f"{method}Response", **{kind: list(items)})
    return response


def print_resources(kind: str, resources: Sequence[Any]) -> None:
    if resources:
        print_table({"Name": lambda found: found.name, **_RESOURCES[kind]}, resources)
    else:
        click.echo(f"No {kind} are stored.")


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
    from touchline.v1 import (
        classification_pb2,
        file_pb2,
        match_pb2,
        reel_pb2,
        style_pb2,
        transfer_pb2,
        video_pb2,
    )

    modules = (
        classification_pb2,
        file_pb2,
        match_pb2,
        reel_pb2,
        style_pb2,
        transfer_pb2,
        video_pb2,
    )
    return next(vars(module)[name] for module in modules if name in vars(module))(**fields)


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"


def _created(resource: Any) -> str:
    return f"{resource.create_time.ToDatetime():%Y-%m-%d %H:%M}Z"


_RESOURCES: dict[str, Columns] = {
    "videos": {
        "Length": lambda video: timecode(video.duration),
        "Stored": lambda video: _megabytes(video.size_bytes) if video.has_content else "no",
        "Analysed": lambda video: "yes" if video.analyzed else "no",
        "File": lambda video: video.display_name,
    },
    "matches": {
        "Created": _created,
        "Parts": lambda match: len(match.parts),
        "Asset": lambda match: match.asset_id,
        "Title": lambda match: match.display_name,
    },
    "reels": {
        "Created": _created,
        "Length": lambda reel: timecode(reel.duration),
        "Stored": lambda reel: _megabytes(reel.file.size_bytes) if reel.HasField("file") else "no",
        "Match": lambda reel: reel.match,
    },
    "styles": {
        "Created": _created,
        "Model": lambda style: style.model,
        "Encoder": lambda style: style.encoder,
        "Matches": lambda style: len(style.matches),
    },
    "classifiers": {
        "Created": _created,
        "Accuracy": lambda classifier: f"{classifier.metrics['accuracy']:.0%}",
        "Labels": lambda classifier: ", ".join(label.label for label in classifier.labels),
    },
    "files": {
        "Created": _created,
        "Stored": lambda file: _megabytes(file.size_bytes),
        "File": lambda file: file.display_name,
    },
    "uploads": {
        "Received": lambda upload: _megabytes(upload.received_bytes),
        "Of": lambda upload: _megabytes(upload.size_bytes),
        "File": lambda upload: upload.display_name,
    },
}
