"""The commands about what clips show."""

from collections.abc import Sequence
from pathlib import Path

from touchline.api.commands.reach import Reach, stored_name
from touchline.api.paths import Paths, check_output, files_at, listed
from touchline.api.viewings import check_viewing
from touchline.classification.catalog import MODELS
from touchline.classification.heads.examples import labelled_files, notes_on_strays
from touchline.errors import NotFoundError
from touchline.interchange.times import parse_seconds
from touchline.media.source import is_picture
from touchline.storage.local_files import LocalFile
from touchline.storage.local_folder import local_folder
from touchline.v1.classification_pb2 import (
    Classification,
    Classifier,
    ClassifyClipsRequest,
    Clip,
    ExplainOptions,
    GetClassifierRequest,
    TrainClassifierRequest,
)
from touchline.v1.evaluation_pb2 import EvaluateSoccerLensRequest, GroundingEvaluation
from touchline.work import Progress, ignore_progress


class ClipCommands(Reach):
    def classify(
        self,
        paths: Paths,
        *,
        model: str | Path = "",
        weights: Paths = (),
        start: str | float = 0,
        end: str | float | None = None,
        explain: Paths | None = None,
        label: str = "",
        method: str = "",
        progress: Progress = ignore_progress,
    ) -> Classification:
        """Say what each clip or still shows. `explain=[]` returns the maps and writes no file."""
        files, outputs = files_at(paths), listed(explain or ())
        name, checkpoints = self._model_and_weights(model, weights)
        seconds = None if end is None else parse_seconds(str(end))
        request = ClassifyClipsRequest(
            clips=[Clip(start=parse_seconds(str(start)), end=seconds)] * len(files),
            model=name,
            weights=[""] * len(checkpoints),
        )
        if explain is not None or label or method:
            formats = [Path(output).suffix.lower().removeprefix(".") for output in outputs]
            request.explain.CopyFrom(ExplainOptions(label=label, method=method, formats=formats))
        check_viewing(request)
        for output in outputs:
            check_output(output, [*files, *checkpoints])
        request.weights[:] = [self._put_file(file, progress) for file in checkpoints]
        for clip, resource in zip(request.clips, self._put_clips(files, progress), strict=True):
            clip.name = resource
        result = self._perform(request, Classification(), progress)
        for classified, file in zip(result.clips, files, strict=True):
            classified.source = file.name
        if outputs:
            made = result.clips[0].explanation.files
            made[:] = self._collect(made, outputs, progress)
        return result

    def train_classifier(
        self,
        data: str | Path,
        *,
        name: str = "",
        output: str | Path | None = None,
        progress: Progress = ignore_progress,
    ) -> Classifier:
        """Fit a head to a folder of clips for each label, and store it."""
        check_viewing(request := TrainClassifierRequest(classifier_id=name))
        folder = local_folder(data)
        files = {path: folder[path] for paths in labelled_files(folder).values() for path in paths}
        check_output(output, files.values())
        # All go as plain files, so that a damaged one is left out by name and stops nothing.
        request.data.CopyFrom(self._put_files(files, progress))
        classifier = self._perform(request, Classifier(), progress)
        classifier.warnings.extend(notes_on_strays(folder))
        if output:
            self.download(classifier.name, output, progress=progress)
        return classifier

    def evaluate_soccerlens(
        self,
        data: str | Path,
        *,
        videos: str | Path | None = None,
        model: str | Path = "",
        weights: Paths = (),
        method: str = "",
        predictions: str | Path | None = None,
        save_predictions: str | Path | None = None,
        progress: Progress = ignore_progress,
    ) -> GroundingEvaluation:
        """Score where a model looks, or saved maps."""
        from touchline.evaluation.soccerlens.dataset import files_needed

        given = files_at(predictions or ())
        name, checkpoints = self._model_and_weights(model, weights)
        request = EvaluateSoccerLensRequest(
            model=name,
            weights=[""] * len(checkpoints),
            method=method,
            predictions=self._put_file(given[0], progress) if given else "",
            store_predictions=save_predictions is not None,
        )
        check_viewing(request)
        folder = local_folder(data, videos=videos) if videos else local_folder(data)
        files = {path: folder[path] for path in files_needed(folder, with_videos=not given)}
        check_output(save_predictions, [*checkpoints, *files.values()])
        request.weights[:] = [self._put_file(file, progress) for file in checkpoints]
        request.data.CopyFrom(self._put_files(files, progress))
        evaluation = self._perform(request, GroundingEvaluation(), progress)
        if save_predictions:
            kept = self._collect([evaluation.predictions], [save_predictions], progress)
            evaluation.predictions = "".join(kept)
        return evaluation

    def _put_clips(self, files: Sequence[LocalFile], progress: Progress) -> list[str]:
        pictures = {*filter(is_picture, files)}
        videos = iter(self._put_videos([file for file in files if file not in pictures], progress))
        return [self._put_file(f, progress) if f in pictures else next(videos) for f in files]

    def _model_and_weights(self, model: str | Path, weights: Paths) -> tuple[str, list[LocalFile]]:
        """A path in place of a model is a trained head."""
        name, checkpoints = stored_name(model, "classifiers", MODELS), files_at(weights)
        try:
            if name is None:
                return "", [LocalFile.at(model), *checkpoints]
            if name.startswith("classifiers/"):
                self.call("GetClassifier", GetClassifierRequest(name=name))
        except NotFoundError:
            raise NotFoundError(
                f"{name or model} does not exist; give {', '.join(MODELS)}, or a trained "
                "classifier's name or file."
            ) from None
        return name, checkpoints
