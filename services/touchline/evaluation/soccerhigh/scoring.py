"""The official metrics for one game: frames in common, over all and within the editor's length."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from touchline.evaluation.soccerhigh.games import Frames, Game, frames_between
from touchline.evaluation.soccerhigh.predictions import Prediction


class Counts(NamedTuple):
    """Of frames."""

    hit: int
    predicted: int
    true: int


class Tally(NamedTuple):
    whole: Counts
    at_t: Counts


def tally(game: Game, predictions: Iterable[Prediction]) -> Tally:
    ranking = sorted(predictions, key=lambda shot: (-shot.score, shot.half))
    shots = [(shot.half, frames_between(shot.start, shot.end)) for shot in ranking]
    room = sum(_length(half.truth) for half in game.halves)
    fitting = 0
    for _, (start, stop) in shots:
        if stop - start <= room:
            room -= stop - start
            fitting += 1
    # The published code keeps as many of the best as fitted, and not the ones that fitted.
    return Tally(_counts(game, shots), _counts(game, shots[:fitting]))


def _counts(game: Game, shots: Sequence[tuple[int, Frames]]) -> Counts:
    predicted = true = either = 0
    for half in game.halves:
        own = [frames for number, frames in shots if number == half.number]
        predicted += _covered(own, half.frames)
        true += _covered(half.truth, half.frames)
        either += _covered([*own, *half.truth], half.frames)
    return Counts(predicted + true - either, predicted, true)


def _length(shots: Iterable[Frames]) -> int:
    return sum(stop - start for start, stop in shots)


def _covered(shots: Iterable[Frames], limit: int | None) -> int:
    """How many of the half's frames lie in one shot or more."""
    total = reached = 0
    for start, stop in sorted(shots):
        end = stop if limit is None or stop < limit else limit
        if end > reached and end > start:
            total += end - (start if start > reached else reached)
            reached = end
    return total
