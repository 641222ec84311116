"""Scores a classifier's maps on the benchmark's clips, or maps that were saved."""

from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from functools import partial
from math import inf

from touchline.classification.classifier import Classifier, Clip, Method, label_meant
from touchline.classification.clips import read_clip
from touchline.errors import FailedPreconditionError, InvalidArgumentError
from touchline.evaluation.soccerlens.dataset import read_clips
from touchline.evaluation.soccerlens.maps import SavedMaps, checked
from touchline.evaluation.soccerlens.notes import notes_on_videos
from touchline.evaluation.soccerlens.report import Group, Report, Scoreboard
from touchline.evaluation.soccerlens.videos import SLACK_SECONDS, find_cuts
from touchline.media.probe import probe
from touchline.media.source import Folder, Source
from touchline.timeline import Span, clock
from touchline.work import Executor, Progress

__all__ = ["Group", "Report", "evaluate_classifier", "evaluate_maps"]

_STAGE = "explaining the clips"


def evaluate_classifier(
    folder: Folder,
    classifier: Classifier,
    frames: int,
    method: Method,
    executor: Executor,
    progress: Progress,
) -> Report:
    """Each map explains the clip's true class, whatever the classifier takes it for."""
    listed = read_clips(folder)
    cuts = find_cuts(folder, [clip.video for clip in listed])
    found = [clip for clip in listed if clip.video in cuts]
    labels = _own_labels((clip.label for clip in found), classifier.labels)
    wanted = [(folder[cuts[clip.video].path], cuts[clip.video].span) for clip in found]
    board, maps, faults, lengths = Scoreboard(listed), {}, [], {}
    progress(_STAGE, 0)
    with closing(executor.map(partial(_read, frames), wanted)) as reading:
        for done, (clip, seen) in enumerate(zip(found, reading, strict=True), 1):
            if isinstance(seen, str):
                faults.append(seen)
            else:
                verdict, attribution = classifier.explain(seen, labels[clip.label], method)
                maps[clip.id] = checked(attribution.maps, f"The model's maps of {clip.id}")
                board.add(clip, maps[clip.id], right=verdict.label == labels[clip.label])
                lengths[clip.id] = (seen.times[-1] - seen.times[0]) * frames / (frames - 1)
            progress(_STAGE, done / len(found))
    if not maps:
        raise InvalidArgumentError(f"No clip could be read: {faults[0]}")
    return board.report(maps, notes_on_videos(len(listed), len(found), faults, lengths))


def evaluate_maps(folder: Folder, predictions: Source) -> Report:
    listed, saved = read_clips(folder), SavedMaps(predictions)
    found = [clip for clip in listed if clip.id in saved]
    if unknown := sorted(set(saved) - {clip.id for clip in found}):
        raise InvalidArgumentError(
            f"{predictions.name} has maps for {unknown[0][:200]!r}, which is not a listed clip; "
            f"name each array by a clip's id, such as {listed[0].id!r}."
        )
    if not found:
        raise InvalidArgumentError(f"{predictions.name} is empty; give an array for each clip.")
    board = Scoreboard(listed)
    for clip, maps in zip(found, saved.read(clip.id for clip in found), strict=True):
        board.add(clip, maps)
    absent = len(listed) - len(found)
    note = f"{absent} of {len(listed)} clips have no maps in the file, and were not scored."
    return board.report(saved, [note] if absent else [])


def _own_labels(events: Iterable[str], labels: Sequence[str]) -> dict[str, str]:
    """The classifier's spelling of each event."""
    own, needed = {}, sorted(set(events))
    for event in needed:
        with suppress(InvalidArgumentError):
            own[event] = label_meant(event, labels)
    if lacking := [event for event in needed if event not in own]:
        raise FailedPreconditionError(
            f"This model lacks labels that the clips need ({', '.join(lacking)}); "
            "choose another model, or train one that has them."
        )
    return own


def _read(frames: int, cut: tuple[Source, Span | None]) -> Clip | str:
    """The clip, or else why its video gives none."""
    source, span = cut
    try:
        info = probe(source)
        if min(info.declared_duration, span.end if span else inf) > info.duration + SLACK_SECONDS:
            # Spread over what is left, the frames would not be those that were annotated.
            return f"{source.name} breaks off at {clock(info.duration)}; copy it again."
        return read_clip(source, frames, span)
    except InvalidArgumentError as error:
        return str(error)
