"""Scoring on SoccerLens."""

from touchline.api.viewings import model_of
from touchline.api.work.shelf import open_folder
from touchline.api.work.studio import Studio
from touchline.classification.catalog import PAPER_FRAMES
from touchline.classification.classifier import Method
from touchline.evaluation.soccerlens.maps import write_maps
from touchline.evaluation.soccerlens.run import Group, evaluate_classifier, evaluate_maps
from touchline.v1.evaluation_pb2 import (
    ClipsScore,
    EvaluateSoccerLensRequest,
    GroundingEvaluation,
    Interval,
)
from touchline.work import Progress


def evaluate_soccerlens(
    studio: Studio, request: EvaluateSoccerLensRequest, progress: Progress
) -> GroundingEvaluation:
    folder, evaluation = open_folder(studio.shelf, request.data), GroundingEvaluation()
    if request.predictions:
        report = evaluate_maps(folder, studio.shelf.source(request.predictions))
    else:
        (model, weights), method = model_of(request), Method(request.method or Method.CHEFER_T)
        evaluation.model, evaluation.method = request.model or model, method
        progress("loading the model", 0)
        classifier = studio.classifier(model, weights)
        report = evaluate_classifier(
            folder, classifier, PAPER_FRAMES, method, studio.executor, progress
        )
    if request.store_predictions:
        with studio.scratch("the maps") as scratch:
            write_maps(report.maps, scratch / "maps.npz")
            evaluation.predictions = studio.shelf.keep(scratch / "maps.npz", "soccerlens-maps.npz")
    evaluation.MergeFrom(
        GroundingEvaluation(
            clips=sum(group.clips for group in report.classes),
            metrics=report.metrics,
            intervals={name: Interval(low=a, high=b) for name, (a, b) in report.intervals.items()},
            classes=map(_score, report.classes),
            baselines=map(_score, report.baselines),
            published=map(_score, report.published),
            missing=report.missing,
            notes=report.notes,
        )
    )
    return evaluation


def _score(group: Group) -> ClipsScore:
    return ClipsScore(name=group.name, clips=group.clips, metrics=group.metrics)
