"""The commands about reels."""

from abc import abstractmethod
from pathlib import Path
from typing import Any, Unpack

from touchline.api.briefs import Wishes, reel_request
from touchline.api.commands.reach import Reach, stored_name
from touchline.api.paths import Paths, check_output, check_reel_name, files_at, parts_at
from touchline.api.plans import check_request, files_to_evaluate, files_to_train
from touchline.api.work.shelf import style_in
from touchline.storage.disk import replacing
from touchline.storage.local_files import LocalFile
from touchline.storage.local_folder import local_folder
from touchline.summarization.styles.catalog import BUILT_IN
from touchline.v1.alignment_pb2 import Alignment, AlignReelRequest
from touchline.v1.evaluation_pb2 import EvaluateSoccerHighRequest, Evaluation
from touchline.v1.reel_pb2 import CreateReelRequest, Reel
from touchline.v1.style_pb2 import GetStyleRequest, Style, TrainStyleRequest, TransformerRecipe
from touchline.work import Progress, ignore_progress


class ReelCommands(Reach):
    def highlights(
        self,
        paths: Paths,
        *,
        events: Paths = (),
        style: str | Path = "",
        features: Paths = (),
        output: str | Path | None = None,
        progress: Progress = ignore_progress,
        **wishes: Unpack[Wishes],
    ) -> Reel:
        """Choose the reel of a match, whole or in parts, and save it if it has segments."""
        parts, feed, vectors = parts_at(paths), files_at(events), files_at(features)
        request = reel_request(wishes, len(parts))
        check_output(output, [*parts, *feed, *vectors])
        if output is not None:
            check_reel_name(output)
        request.style = self._put_style(style, progress)
        request.feed.extend(self._put_file(file, progress) for file in feed)
        request.features.extend(self._put_file(file, progress) for file in vectors)
        request.parts.extend(self._put_videos(parts, progress))
        return self._make_reel(request, output, progress)

    def align(
        self,
        reel: str | Path,
        paths: Paths,
        *,
        method: str = "",
        truth: Paths = (),
        progress: Progress = ignore_progress,
    ) -> Alignment:
        """Find where in a match each shot of a finished reel came from."""
        videos, request = [LocalFile.at(reel), *parts_at(paths)], AlignReelRequest(method=method)
        check_request(request)
        request.truth.extend(self._put_file(file, progress) for file in files_at(truth))
        request.reel, *parts = self._put_videos(videos, progress)
        request.parts.extend(parts)
        return self._perform(request, Alignment(), progress)

    def train_style(
        self,
        data: str | Path,
        *,
        name: str = "",
        model: str = "",
        encoder: str = "",
        inputs: str = "",
        backbone: str = "",
        output: str | Path | None = None,
        progress: Progress = ignore_progress,
        **recipe: Any,
    ) -> Style:
        """Learn a style and store it. `recipe` holds the fields of a `TransformerRecipe`."""
        request = TrainStyleRequest(
            style_id=name,
            model=model,
            encoder=encoder,
            inputs=inputs,
            backbone=backbone,
            recipe=TransformerRecipe(**recipe),
        )
        check_request(request)
        folder = local_folder(data)
        files = {path: folder[path] for path in files_to_train(folder, request)}
        check_output(output, files.values())
        request.data.CopyFrom(self._put_folder(files, progress))
        style = self._perform(request, Style(), progress)
        if output:
            self.download(style.name, output, progress=progress)
        return style

    def evaluate_soccerhigh(
        self,
        data: str | Path,
        *,
        split: str = "",
        style: str | Path = "",
        inputs: str = "",
        length: float | None = None,
        fully_cut: bool = False,
        backbone: str = "",
        predictions: str | Path | None = None,
        save_predictions: str | Path | None = None,
        progress: Progress = ignore_progress,
    ) -> Evaluation:
        """Score a style, or a file of predictions."""
        given = files_at(predictions or ())
        request = EvaluateSoccerHighRequest(
            split=split,
            style=self._put_style(style, progress),
            inputs=inputs,
            length=length,
            fully_cut=fully_cut,
            backbone=backbone,
            predictions=self._put_file(given[0], progress) if given else "",
            return_predictions=save_predictions is not None,
        )
        check_request(request)
        folder = local_folder(data)
        needed = files_to_evaluate(folder, request, self._encoder_of(style, request.style))
        files = {path: folder[path] for path in needed}
        check_output(save_predictions, [*given, *files.values()])
        request.data.CopyFrom(self._put_folder(files, progress))
        evaluation = self._perform(request, Evaluation(), progress)
        if save_predictions:
            with replacing(Path(save_predictions)) as draft:
                draft.write_text(evaluation.predictions, encoding="utf-8")
            evaluation.ClearField("predictions")
        return evaluation

    @abstractmethod
    def _make_reel(
        self, request: CreateReelRequest, output: str | Path | None, progress: Progress
    ) -> Reel: ...

    def _put_style(self, style: str | Path, progress: Progress) -> str:
        name = stored_name(style, "styles", BUILT_IN)
        return self._put_file(LocalFile.at(style), progress) if name is None else name

    def _encoder_of(self, style: str | Path, name: str) -> str:
        if name.startswith("styles/"):
            return str(self.call("GetStyle", GetStyleRequest(name=name)).encoder)
        return style_in(LocalFile.at(style)).encoder if name.startswith("files/") else ""
