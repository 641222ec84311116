"""Scoring on a benchmark."""

from collections.abc import Mapping

from touchline.api.plans import inputs_named, length_of, split_of
from touchline.api.work.shelf import open_folder, style_named, video_behind
from touchline.api.work.studio import Studio
from touchline.evaluation.soccerhigh.run import Group, Trial, evaluate_predictions, evaluate_style
from touchline.media.source import Source
from touchline.summarization.style import Part
from touchline.v1.evaluation_pb2 import EvaluateSoccerHighRequest, Evaluation, GroupScore, Interval
from touchline.work import Progress


def evaluate_soccerhigh(
    studio: Studio, request: EvaluateSoccerHighRequest, progress: Progress
) -> Evaluation:
    folder = open_folder(studio.shelf, request.data)
    inputs = inputs_named(request.inputs)
    trial = Trial(
        split_of(request), inputs, length_of(request), request.fully_cut, request.backbone
    )
    if request.predictions:
        style_name = ""
        found = evaluate_predictions(folder, trial, studio.shelf.source(request.predictions))
    else:
        style, style_name = style_named(studio.shelf, request.style)

        def watch(source: Source) -> Part:
            return studio.part(video_behind(source), style.encoder, progress)

        found = evaluate_style(folder, trial, style, watch, progress)
    return Evaluation(
        split=found.split,
        style=style_name,
        inputs=found.inputs,
        metrics=found.metrics,
        intervals=_intervals(found.intervals),
        groups=map(_group, found.groups),
        games=map(_group, found.games),
        notes=found.notes,
        predictions=found.predictions.decode() if request.return_predictions else None,
    )


def _group(group: Group) -> GroupScore:
    intervals = _intervals(group.intervals)
    return GroupScore(
        name=group.name, games=group.games, metrics=group.metrics, intervals=intervals
    )


def _intervals(intervals: Mapping[str, tuple[float, float]]) -> dict[str, Interval]:
    return {metric: Interval(low=low, high=high) for metric, (low, high) in intervals.items()}
