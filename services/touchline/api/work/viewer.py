"""Saying what clips show, and where the model looked."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import PurePath

from touchline.api.viewings import method_of, model_of, span_of
from touchline.api.work.studio import Studio
from touchline.classification.catalog import frames_for
from touchline.classification.classifier import Classifier, Clip, Verdict, label_meant
from touchline.classification.clips import read_clip
from touchline.media.source import Source
from touchline.timeline import Span
from touchline.v1.classification_pb2 import (
    Certainty,
    Classification,
    ClassifiedClip,
    ClassifyClipsRequest,
    Explanation,
    LabelProbability,
)
from touchline.work import Progress

_CLIPS_AT_ONCE = 4


def classify_clips(
    studio: Studio, request: ClassifyClipsRequest, progress: Progress
) -> Classification:
    model, weights = model_of(request)
    cuts = [(studio.shelf.source(clip.name), span_of(clip)) for clip in request.clips]
    frames = frames_for(model)
    with closing(studio.executor.map(partial(_read, frames), cuts)) as reading:
        first = next(reading)  # a file that is no clip is refused before the model is loaded
        progress("loading the model", 0)
        classifier = studio.classifier(model, weights)
        if request.HasField("explain"):
            clips = [_explained(studio, classifier, first, request, progress)]
        else:
            verdicts = _verdicts(classifier, first, reading, len(cuts), progress)
            clips = list(map(_classified, (source for source, _ in cuts), verdicts))
    return Classification(clips=clips, model=request.model or model)


def _read(frames: int, cut: tuple[Source, Span | None]) -> Clip:
    return read_clip(cut[0], frames, cut[1])


def _verdicts(
    classifier: Classifier, first: Clip, rest: Iterator[Clip], count: int, progress: Progress
) -> Sequence[Verdict]:
    verdicts, batch = list[Verdict](), [first, *islice(rest, _CLIPS_AT_ONCE - 1)]
    while batch:
        progress("classifying", len(verdicts) / count)
        verdicts += classifier.classify(batch)
        batch = [*islice(rest, _CLIPS_AT_ONCE)]
    return verdicts


def _explained(
    studio: Studio,
    classifier: Classifier,
    clip: Clip,
    request: ClassifyClipsRequest,
    progress: Progress,
) -> ClassifiedClip:
    from touchline.classification.displays.display import write_display

    typed, (asked,) = request.explain.label, request.clips
    label = label_meant(typed, classifier.labels) if typed else None
    progress("explaining", 0)
    verdict, attribution = classifier.explain(clip, label, method_of(request))
    source, files = studio.shelf.source(asked.name), []
    for kind in request.explain.formats:
        with studio.scratch("the explanation") as folder:
            path = folder / f"explanation.{kind}"
            write_display(path, source, span_of(asked), clip, verdict, attribution, progress)
            name = f"{PurePath(source.name).stem[:200]}-explained.{kind}"
            files.append(studio.shelf.keep(path, name))
    _, rows, columns = attribution.maps.shape
    explanation = Explanation(
        label=attribution.label,
        method=attribution.method,
        times=clip.times,
        frame_weights=attribution.frame_weights.tolist(),
        rows=rows,
        columns=columns,
        maps=attribution.maps.ravel().tolist(),
        files=files,
    )
    return _classified(source, verdict, explanation)


def _classified(
    source: Source, verdict: Verdict, explanation: Explanation | None = None
) -> ClassifiedClip:
    return ClassifiedClip(
        source=source.name,
        labels=[
            LabelProbability(label=name, probability=p) for name, p in verdict.probabilities.items()
        ],
        certainty=Certainty.Value(f"CERTAINTY_{verdict.certainty.name}"),
        explanation=explanation,
    )
