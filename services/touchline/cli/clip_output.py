"""Verdicts, classifiers and their scores, as tables."""

from collections.abc import Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import click

from touchline.cli.tables import Columns, count, print_table, printable, timecode

if TYPE_CHECKING:
    from touchline.v1.classification_pb2 import Classification, ClassifiedClip, Classifier
    from touchline.v1.evaluation_pb2 import GroundingEvaluation

_LABELS_SHOWN = 3
_TIERS = ("P", "P+S", "P+S+C")
_MEASURES = {"energy": "Energy", "pointing": "Pointing", "s_iou": "S-IoU", "t_iou": "T-IoU"}


def print_classification(classification: "Classification", paths: Sequence[str]) -> None:
    columns: Columns = {"Clip": attrgetter("source"), "Shows": _shows, "Likeliest": _likeliest}
    print_table(columns, classification.clips)
    if len({*(found := classification.clips[0].explanation).times}) > 1:
        weights = [*found.frame_weights]
        peak = f"it looked most at {timecode(found.times[weights.index(max(weights))])}"
        even = f"{found.method} weighs every frame alike"
        click.echo(printable(f"For {found.label!r}, {peak if len({*weights}) > 1 else even}."))
    for path in paths:
        click.echo(printable(f"Wrote {path}."))


def print_classifier(classifier: "Classifier", path: str | None) -> None:
    columns: Columns = {
        "Label": attrgetter("label"),
        "Right when held out": lambda label: f"{label.right} of {label.examples}",
    }
    print_table(columns, classifier.labels)
    metrics, name = classifier.metrics, classifier.name.partition("/")[2]
    click.echo(
        f"\nCross-validated accuracy {metrics['accuracy']:.1%}, balanced "
        f"{metrics['balanced_accuracy']:.1%}. Use it with --model {name}."
    )
    if path:
        click.echo(printable(f"Wrote {path}."))


def print_grounding(evaluation: "GroundingEvaluation") -> None:
    own = f"{evaluation.model}, {evaluation.method}" if evaluation.model else "saved maps"
    click.echo(printable(f"SoccerLens, {count(evaluation.clips, 'clip')}, in percent: {own}."))
    beside = (*evaluation.baselines, *evaluation.published)
    rows = [(own, evaluation.metrics), *((group.name, group.metrics) for group in beside)]
    for tier in _TIERS:
        _print_tier(tier, tier, rows)
    classes = [(f"{group.name} ({group.clips})", group.metrics) for group in evaluation.classes]
    _print_tier(f"{_TIERS[-1]} by class", _TIERS[-1], classes)
    for note in evaluation.notes:
        click.echo(f"\n{printable(note)}")
    if evaluation.missing:
        click.echo(f"\nNot scored ({len(evaluation.missing)}):")
        click.echo("\n".join(f"  {printable(clip)}" for clip in evaluation.missing))


def _print_tier(title: str, tier: str, rows: Sequence[tuple[str, Mapping[str, float]]]) -> None:
    def cell(metric: str, row: Any) -> str:
        return f"{row[1][metric]:.2f}" if metric in row[1] else ""

    columns: Columns = {title: lambda row: row[0]}
    columns |= {name: partial(cell, f"{tier}/{measure}") for measure, name in _MEASURES.items()}
    if tier == _TIERS[-1]:
        columns["Accuracy"] = partial(cell, "accuracy")
    click.echo()
    print_table(columns, [row for row in rows if f"{tier}/energy" in row[1]])


def _shows(clip: "ClassifiedClip") -> str:
    from touchline.v1.classification_pb2 import CERTAINTY_NOT_SOCCER, CERTAINTY_UNSURE

    doubts = {CERTAINTY_UNSURE: "(unsure)", CERTAINTY_NOT_SOCCER: "(not soccer)"}
    return doubts.get(clip.certainty, clip.labels[0].label)


def _likeliest(clip: "ClassifiedClip") -> str:
    from touchline.v1.classification_pb2 import CERTAINTY_NOT_SOCCER

    shown = clip.labels[:_LABELS_SHOWN] if clip.certainty != CERTAINTY_NOT_SOCCER else []
    return ", ".join(f"{label.label} {label.probability:.0%}" for label in shown)
