"""What a request about clips means, worked out before any of them is read."""

import math

from touchline.api.limits import MAX_CLIPS
from touchline.api.plans import check_choice
from touchline.classification.catalog import MODELS, check_weights
from touchline.classification.classifier import Method
from touchline.errors import InvalidArgumentError
from touchline.storage.collection import check_id
from touchline.timeline import Span
from touchline.v1.classification_pb2 import ClassifyClipsRequest, Clip, TrainClassifierRequest
from touchline.v1.evaluation_pb2 import EvaluateSoccerLensRequest

FORMATS = ("mp4", "png", "npz")

Viewing = ClassifyClipsRequest | TrainClassifierRequest | EvaluateSoccerLensRequest


def check_viewing(request: Viewing) -> None:
    match request:
        case ClassifyClipsRequest():
            _check_clips(request)
            check_weights(*_counted(request))
        case TrainClassifierRequest():
            if request.classifier_id:
                check_id("a classifier's name", request.classifier_id, built_in=MODELS)
        case EvaluateSoccerLensRequest():
            check_choice("method", request.method, tuple(Method))
            check_weights(*_counted(request))
            runs = request.model or request.weights or request.method or request.store_predictions
            if request.predictions and runs:
                raise InvalidArgumentError(
                    "Saved maps are scored as they are; give them or a model, but not both."
                )


def model_of(request: ClassifyClipsRequest | EvaluateSoccerLensRequest) -> tuple[str, list[str]]:
    """One of `MODELS`, and the resources that hold its weights."""
    if request.model.startswith("classifiers/"):
        return MODELS[0], [request.model, *request.weights]
    return request.model or MODELS[0], [*request.weights]


def method_of(request: ClassifyClipsRequest) -> Method:
    return Method(request.explain.method or Method.FOCUSED)


def span_of(clip: Clip) -> Span | None:
    if clip.HasField("end"):
        return Span(clip.start, clip.end)
    return Span(clip.start, math.inf) if clip.start else None


def _counted(request: ClassifyClipsRequest | EvaluateSoccerLensRequest) -> tuple[str, int]:
    model, weights = model_of(request)
    return model, len(weights)


def _check_clips(request: ClassifyClipsRequest) -> None:
    if not 1 <= len(request.clips) <= MAX_CLIPS:
        raise InvalidArgumentError(f"There are {len(request.clips)} clips; give 1 to {MAX_CLIPS}.")
    for span in filter(None, map(span_of, request.clips)):
        if not 0 <= span.start < span.end:
            raise InvalidArgumentError(
                f"A clip runs from {span.start:g} to {span.end:g} s; give a start of 0 or more, "
                "and an end after it."
            )
    if request.HasField("explain") and len(request.clips) > 1:
        raise InvalidArgumentError("An explanation is of one clip; give one at a time.")
    check_choice("method", request.explain.method, tuple(Method))
    for kind in request.explain.formats:
        check_choice("format of an explanation", kind or "(none)", FORMATS)
