"""Runs a style on the benchmark, scores a file of predictions, or gathers examples to fit to."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from numpy.typing import NDArray

from touchline.errors import FailedPreconditionError
from touchline.evaluation.soccerhigh.dataset import CAMERA_LABELS, Inputs, read_split
from touchline.evaluation.soccerhigh.games import Game, Trim
from touchline.evaluation.soccerhigh.notes import notes_on_inputs, notes_on_predictions
from touchline.evaluation.soccerhigh.predictions import (
    Predictions,
    prediction_of,
    read_predictions,
    write_predictions,
)
from touchline.evaluation.soccerhigh.report import Group, each_game, grouped
from touchline.evaluation.soccerhigh.scoring import tally
from touchline.evaluation.soccerhigh.suitability import inputs_for
from touchline.evaluation.soccerhigh.views import View, Watch, views_of
from touchline.media.source import Folder, Source
from touchline.summarization.brief import Brief
from touchline.summarization.highlights import choose_highlights
from touchline.summarization.style import Example, Style
from touchline.timeline import Segment
from touchline.work import Progress

__all__ = [
    "Evaluation",
    "Group",
    "Trial",
    "Watch",
    "evaluate_predictions",
    "evaluate_style",
    "training_examples",
]

_STAGE = "evaluating"


@runtime_checkable
class Proposer(Protocol):
    """A style that needs nothing but features, as the paper's model does."""

    def propose(self, features: NDArray[Any], part: int) -> list[Segment]: ...


@dataclass(frozen=True)
class Trial:
    split: str = "validation"
    inputs: Inputs | None = None
    """None is the fullest that the data holds and the style can read."""
    length: float | None = None
    """Of every reel. None lets each match decide."""
    fully_cut: bool = False
    """Keep only the games whose camera labels mark every cut."""
    backbone: str = ""
    """Picks among feature files."""


@dataclass(frozen=True)
class Evaluation:
    split: str
    inputs: str
    """One of `Inputs`, or `predictions` for a file."""
    metrics: Mapping[str, float]
    intervals: Mapping[str, tuple[float, float]]
    groups: tuple[Group, ...]
    """Each league, and the fully cut games."""
    games: tuple[Group, ...]
    notes: tuple[str, ...]
    shots: Predictions

    @property
    def predictions(self) -> bytes:
        """A file that scores the same."""
        return write_predictions(self.shots)


def evaluate_style(
    folder: Folder, trial: Trial, style: Style, watch: Watch, progress: Progress
) -> Evaluation:
    brief = Brief(trial.length)
    games = _chosen(read_split(folder, trial.split), trial)
    inputs = inputs_for(style.encoder, trial.inputs, folder, trial.split)
    predictions, trims = {}, list[Trim | None]()
    progress(_STAGE, 0)
    views = views_of(folder, games, inputs, watch, trial.backbone)
    for game, view in zip(games, views, strict=True):
        segments = _segments(view, brief, style, inputs)
        predictions[game.name] = [prediction_of(each, view.shift(each.part)) for each in segments]
        trims += view.trims
        progress(_STAGE, len(predictions) / len(games))
    return _evaluation(
        trial, inputs.value, games, predictions, notes_on_inputs(games, inputs, trims)
    )


def evaluate_predictions(folder: Folder, trial: Trial, predictions: Source) -> Evaluation:
    listed = read_split(folder, trial.split)
    games = _chosen(listed, trial)
    shots = read_predictions(predictions, {game.name for game in listed})
    return _evaluation(trial, "predictions", games, shots, notes_on_predictions(games, shots))


def training_examples(
    folder: Folder, split: str, inputs: Inputs, watch: Watch, backbone: str = ""
) -> list[Example]:
    games = read_split(folder, split)
    views = views_of(folder, games, inputs, watch, backbone)
    return [
        Example(game.name, view.parts, _kept(game, view))
        for game, view in zip(games, views, strict=True)
    ]


def _chosen(games: Sequence[Game], trial: Trial) -> list[Game]:
    if chosen := [game for game in games if game.fully_cut or not trial.fully_cut]:
        return chosen
    raise FailedPreconditionError(
        f"No {trial.split} game has a {CAMERA_LABELS} that marks every cut; "
        "add SoccerNet's labels, or score all the games."
    )


def _segments(view: View, brief: Brief, style: Style, inputs: Inputs) -> Sequence[Segment]:
    """The paper scores its model's proposals as they are, where a reel would join neighbours."""
    if inputs == Inputs.FEATURES and isinstance(style, Proposer) and brief.length is None:
        return [
            segment
            for number, part in enumerate(view.parts)
            if part.features is not None
            for segment in style.propose(part.features, number)
        ]
    return choose_highlights(view.parts, brief, style).segments


def _kept(game: Game, view: View) -> list[Segment]:
    """The truth on each part's own clock, as far as the part shows it."""
    kept = []
    for number, (half, part) in enumerate(zip(game.halves, view.parts, strict=True)):
        shift = view.shift(number)
        for span in half.kept:
            start, end = max(span.start - shift, 0), min(span.end - shift, part.timeline.duration)
            if start < end:
                kept.append(Segment(start, end, number))
    return kept


def _evaluation(
    trial: Trial, inputs: str, games: Sequence[Game], shots: Predictions, notes: Iterable[str]
) -> Evaluation:
    predictions = {game.name: shots.get(game.name, ()) for game in games}
    tallies = [tally(game, predictions[game.name]) for game in games]
    whole, *groups = grouped(games, tallies)
    return Evaluation(
        split=trial.split,
        inputs=inputs,
        metrics=whole.metrics,
        intervals=whole.intervals,
        groups=tuple(groups),
        games=each_game(list(predictions), tallies),
        notes=tuple(notes),
        shots=predictions,
    )
