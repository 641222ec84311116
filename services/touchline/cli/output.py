"""Results on standard output, as tables or as JSON, and remarks on standard error."""

import json
from collections.abc import Iterable, Sequence
from functools import partial
from operator import attrgetter, itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from touchline.cli.tables import SPAN, Columns, count, print_table, printable, time_range, timecode

if TYPE_CHECKING:
    from google.protobuf.message import Message

    from touchline.v1.alignment_pb2 import Alignment
    from touchline.v1.evaluation_pb2 import Evaluation
    from touchline.v1.reel_pb2 import Reel
    from touchline.v1.style_pb2 import Style
    from touchline.v1.timeline_pb2 import Timeline


_METRICS = {
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "precision_at_t": "Precision@T",
    "recall_at_t": "Recall@T",
    "f1_at_t": "F1@T",
}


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
    columns: Columns = {
        **_part(reel.parts),
        **SPAN,
        "Minute": lambda segment: segment.minute,
        "Score": lambda segment: f"{segment.score:.2f}",
        "Reason": lambda segment: segment.reason,
    }
    print_table(columns, reel.segments)
    click.echo(f"\n{count(len(reel.segments), 'segment')}, {reel.duration:.1f} s in all.")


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
        **SPAN,
        "Camera": lambda shot: _words(Camera.Name(shot.camera)),
        "Entered by": lambda shot: _words(Transition.Name(shot.entered_by)),
        "Replay": lambda shot: ("slow" if shot.slow_motion else "yes") if shot.replay else "",
    }
    replays: Columns = {
        "Replay": time_range,
        "Repeats": lambda replay: time_range(replay.action) if replay.HasField("action") else "",
    }
    events: Columns = {
        "Time": lambda event: timecode(event.time),
        "Minute": lambda event: event.minute,
        "Event": lambda event: event.label,
        "Team": lambda event: event.team,
        "Score": lambda event: f"{event.score:.2f}",
        "Cues": lambda event: ", ".join(event.cues),
    }
    periods: Columns = {
        "Period": lambda period: period.number,
        **SPAN,
        "Kick-off": lambda period: timecode(period.kick_off),
    }
    scores: Columns = {
        " - ".join(timeline.teams) or "Score": lambda score: f"{score.home} - {score.away}",
        "Seen": time_range,
    }
    tables = (
        (shots, timeline.shots),
        (replays, timeline.replays),
        (periods, timeline.periods),
        (scores, timeline.scores),
        (events, timeline.events),
    )
    for columns, rows in tables:
        if rows:
            print_table(columns, rows)
            click.echo()
    click.echo(
        f"{count(len(timeline.shots), 'shot')}, {count(len(timeline.replays), 'replay')} and "
        f"{count(len(timeline.events), 'event')} in {timecode(timeline.duration)}."
    )


def print_alignment(alignment: "Alignment") -> None:
    columns: Columns = {
        "In the reel": lambda segment: time_range(segment.reel),
        **_part(alignment.parts),
        **SPAN,
        "Score": lambda segment: f"{segment.score:.2f}",
    }
    if alignment.segments:
        print_table(columns, alignment.segments)
    else:
        click.echo("None of the reel is in the match.")
    if alignment.segments and alignment.unmatched:
        click.echo(f"\nNot in the match: {', '.join(map(time_range, alignment.unmatched))}.")
    if alignment.metrics:
        click.echo()
        metrics = sorted(alignment.metrics.items(), key=lambda item: ("@" in item[0], item[0]))
        print_table({"Metric": itemgetter(0), "Value": lambda item: f"{item[1]:.4f}"}, metrics)


def print_style(style: "Style", path: str | None) -> None:
    learnt = f"{len(style.matches)} match{'es' * (len(style.matches) != 1)}"
    click.echo(
        f"Learnt {style.name} from {learnt}. Use it with --style {style.name.partition('/')[2]}."
    )
    if style.metrics:
        scores = ", ".join(f"{name} {value:.3f}" for name, value in sorted(style.metrics.items()))
        click.echo(f"On what was held out: {scores}.")
    if path:
        click.echo(printable(f"Wrote {path}."))


def print_evaluation(evaluation: "Evaluation", per_game: bool) -> None:
    what = (
        f"the style {evaluation.style}, seeing {evaluation.inputs}"
        if evaluation.style
        else "predictions"
    )
    heading = f"SoccerHigh {evaluation.split}, {count(len(evaluation.games), 'game')}: {what}."
    click.echo(printable(heading) + "\n")

    def interval(metric: str) -> str:
        found = evaluation.intervals.get(metric)
        return f"{found.low:.4f} to {found.high:.4f}" if found else ""

    overall: Columns = {
        "Metric": lambda metric: _METRICS[metric],
        "Value": lambda metric: f"{evaluation.metrics[metric]:.4f}",
        "95% interval": interval,
    }
    print_table(overall, _METRICS)
    scores: Columns = {title: partial(_metric, metric) for metric, title in _METRICS.items()}
    click.echo()
    print_table(
        {"Group": attrgetter("name"), "Games": attrgetter("games"), **scores}, evaluation.groups
    )
    if per_game:
        click.echo()
        print_table({"Game": attrgetter("name"), **scores}, evaluation.games)
    for note in evaluation.notes:
        click.echo(f"\n{printable(note)}")


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {printable(warning)}", err=True)


def _words(enum_name: str) -> str:
    return enum_name.partition("_")[2].lower().replace("_", "-")


def _part(parts: Sequence[str]) -> Columns:
    """People count parts from 1, where JSON counts from 0."""
    return {"Part": lambda segment: segment.part + 1} if len(parts) > 1 else {}


def _metric(name: str, group: Any) -> str:
    return f"{group.metrics[name]:.4f}"
