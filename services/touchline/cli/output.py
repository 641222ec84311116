"""Results on standard output, as tables or as JSON, and remarks on standard error."""

import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unicodedata import category

import click

if TYPE_CHECKING:
    from google.protobuf.message import Message

    from touchline.v1.reel_pb2 import Reel
    from touchline.v1.timeline_pb2 import Timeline

Columns = dict[str, Callable[[Any], object]]


def print_json(message: "Message") -> None:
    from google.protobuf.json_format import MessageToJson

    click.echo(
        MessageToJson(
            message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
        )
    )


def print_server(address: str, metrics_url: str, as_json: bool) -> None:
    """One line, so that a program that starts the server can wait for it."""
    if as_json:
        click.echo(json.dumps({"address": address, "metrics_url": metrics_url}))
    else:
        click.echo(f"Serving gRPC on {address}, and metrics at {metrics_url}")


def print_reel(reel: "Reel") -> None:
    if not reel.segments:
        click.echo(printable(reel.note))
        return
    part: Columns = {"Part": lambda segment: segment.part} if len(reel.parts) > 1 else {}
    columns: Columns = {
        **part,
        **_SPAN,
        "Score": lambda segment: f"{segment.score:.2f}",
        "Reason": lambda segment: segment.reason,
    }
    _print_table(columns, reel.segments)
    click.echo(f"\n{_count(len(reel.segments), 'segment')}, {reel.duration:.1f} s in all.")


def print_written(reel: "Reel", path: str, as_json: bool) -> None:
    if reel.segments:
        click.echo(printable(f"Wrote {path}."), err=as_json)
    else:
        kept = "; the file that is already there is unchanged" if Path(path).exists() else ""
        unwritten = f"There were no highlights, so {path} was not written{kept}."
        click.echo(printable(unwritten), err=True)


def print_timeline(timeline: "Timeline") -> None:
    from touchline.v1.timeline_pb2 import Camera, Transition

    shots: Columns = {
        **_SPAN,
        "Camera": lambda shot: _words(Camera.Name(shot.camera)),
        "Entered by": lambda shot: _words(Transition.Name(shot.entered_by)),
        "Replay": lambda shot: ("slow" if shot.slow_motion else "yes") if shot.replay else "",
    }
    replays: Columns = {
        "Replay": _range,
        "Repeats": lambda replay: _range(replay.action) if replay.HasField("action") else "",
    }
    events: Columns = {
        "Time": lambda event: _clock(event.time),
        "Event": lambda event: event.label,
        "Score": lambda event: f"{event.score:.2f}",
        "Cues": lambda event: ", ".join(event.cues),
    }
    tables = ((shots, timeline.shots), (replays, timeline.replays), (events, timeline.events))
    for columns, rows in tables:
        if rows:
            _print_table(columns, rows)
            click.echo()
    click.echo(
        f"{_count(len(timeline.shots), 'shot')}, {_count(len(timeline.replays), 'replay')} and "
        f"{_count(len(timeline.events), 'event')} in {_clock(timeline.duration)}."
    )


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {printable(warning)}", err=True)


def print_resources(kind: str, resources: Sequence[Any]) -> None:
    if resources:
        _print_table({"Name": lambda found: found.name, **_RESOURCES[kind]}, resources)
    else:
        click.echo(f"No {kind} are stored.")


def printable(text: str) -> str:
    """Names come from users, and a control character in one would drive the terminal."""
    return "".join(
        ascii(character)[1:-1] if category(character) in ("Cc", "Cs") else character
        for character in text
    )


def _print_table(columns: Columns, rows: Iterable[Any]) -> None:
    cells = [[printable(str(cell(row))) for cell in columns.values()] for row in rows]
    widths = [max(map(len, column)) for column in zip(columns, *cells, strict=True)]
    for number, line in enumerate([list(columns), *cells]):
        text = "  ".join(map(str.ljust, line, widths)).rstrip()
        click.secho(text, bold=number == 0 or None)


def _clock(seconds: float) -> str:
    minutes, hundredths = divmod(round(seconds * 100), 6000)
    return f"{minutes:02}:{hundredths / 100:05.2f}"


def _range(span: Any) -> str:
    return f"{_clock(span.start)} to {_clock(span.end)}"


def _words(enum_name: str) -> str:
    return enum_name.partition("_")[2].lower().replace("_", "-")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"


def _created(resource: Any) -> str:
    return f"{resource.create_time.ToDatetime():%Y-%m-%d %H:%M}Z"


_SPAN: Columns = {"Start": lambda span: _clock(span.start), "End": lambda span: _clock(span.end)}
_RESOURCES: dict[str, Columns] = {
    "videos": {
        "Length": lambda video: _clock(video.duration),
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
        "Length": lambda reel: _clock(reel.duration),
        "Stored": lambda reel: _megabytes(reel.file.size_bytes) if reel.HasField("file") else "no",
        "Match": lambda reel: reel.match,
    },
    "uploads": {
        "Received": lambda upload: _megabytes(upload.received_bytes),
        "Of": lambda upload: _megabytes(upload.size_bytes),
        "File": lambda upload: upload.display_name,
    },
}
