"""What a reader must know before comparing an evaluation's figures with others."""

from collections.abc import Iterator, Sequence

from touchline.evaluation.soccerhigh.dataset import Inputs
from touchline.evaluation.soccerhigh.games import Game, Trim
from touchline.evaluation.soccerhigh.offsets import FITTED_OFFSETS, TRUE_OFFSETS
from touchline.evaluation.soccerhigh.predictions import Predictions

_LABELS = {
    Inputs.CAMERAS: "cuts, cameras and replays",
    Inputs.EVENTS_AND_CAMERAS: "events, cuts, cameras and replays",
}


def notes_on_inputs(
    games: Sequence[Game], inputs: Inputs, shown: Sequence[Trim | None]
) -> Iterator[str]:
    """`shown` has, for each half, the trim of its recording if that was a trimmed one."""
    halves = [half for game in games for half in game.halves]
    if inputs in _LABELS:
        yield (
            f"The style saw SoccerNet's labels of {_LABELS[inputs]}, and no pictures. "
            "The paper's F1 of 0.3956 is from pictures alone, on the test split, so the two are "
            "not like for like."
        )
        if sparse := sum(not game.fully_cut for game in games):
            yield f"In {sparse} of {len(games)} games the camera labels mark little but replays."
        yield from _on_offsets([half.trim for half in halves if half.trim], len(halves))
    elif trimmed := [trim for trim in shown if trim]:
        yield (
            f"{len(trimmed)} of {len(halves)} halves were trimmed recordings. Their predictions "
            "were moved on to the summary's clock, and truth outside them counts as missed."
        )
        yield from _on_offsets(trimmed, len(halves))
    if inputs not in _LABELS and (unchecked := sum(half.trim is None for half in halves)):
        yield (
            f"{unchecked} of {len(halves)} halves have no {TRUE_OFFSETS} to check their length "
            "against, and were taken to be untrimmed."
        )


def notes_on_predictions(games: Sequence[Game], predictions: Predictions) -> Iterator[str]:
    if missing := [game.name for game in games if game.name not in predictions]:
        yield (
            f"The file leaves out {len(missing)} of {len(games)} games, such as {missing[0]}. "
            "Their truth counts as missed."
        )
    lengths = [half.frames for game in games for half in game.halves]
    if unknown := lengths.count(None):
        yield (
            f"No {FITTED_OFFSETS} gives the length of {unknown} of {len(lengths)} halves, so "
            "predictions past their ends count as wrong instead of being clipped."
        )


def _on_offsets(trims: Sequence[Trim], halves: int) -> Iterator[str]:
    fitted = sum(trim.fitted for trim in trims)
    if true := len(trims) - fitted:
        yield f"In {true} of {halves} halves the offset is SoccerNet's own, from {TRUE_OFFSETS}."
    if fitted:
        yield (
            f"In {fitted} of {halves} halves the kick-off offset comes from {FITTED_OFFSETS} and "
            "was fitted to the truth, which leaks one number for each half. SoccerNet's "
            f"{TRUE_OFFSETS} files are used instead where they are present."
        )
