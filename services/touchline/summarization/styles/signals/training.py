"""Fits a style to what editors kept of their matches."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

import numpy as np
from numpy.typing import NDArray

from touchline.errors import InvalidArgumentError
from touchline.summarization.style import Example, Fitted
from touchline.summarization.styles.signals.ensemble import train
from touchline.summarization.styles.signals.features import VERSION
from touchline.summarization.styles.signals.habits import fit_habits, habits_of
from touchline.summarization.styles.signals.lessons import CONDITIONS, Lesson, Match, draw_lesson
from touchline.summarization.styles.signals.noise import Conditions
from touchline.summarization.styles.signals.passages import BREAK_EVEN_WORTH
from touchline.summarization.styles.signals.style import MODEL, SignalStyle
from touchline.summarization.styles.signals.trial import Trial, best_threshold
from touchline.work import Progress

_MEMBERS = 8


def fit_signals(
    examples: Sequence[Example],
    progress: Progress,
    seed: int = 0,
    *,
    conditions: Mapping[Conditions, float] = CONDITIONS,
) -> Fitted:
    """Each network is kept from one fold of the matches, which sets the threshold and scores."""
    matches = [match for match in map(Match, examples) if match.has_kept]
    if not matches:
        raise InvalidArgumentError(
            "No reel holds any of its match's footage, so there is nothing to learn from; "
            "give each match with a reel that was cut from it."
        )
    random = Random(seed)
    random.shuffle(matches)
    folds = min(len(matches), _MEMBERS)
    held_out = np.arange(_MEMBERS)[:, None] % folds == np.arange(len(matches)) % folds
    learns = ~held_out if folds > 1 else held_out
    habits = _habits(matches, learns, conditions, random)

    def draw(done: float) -> Lesson:
        progress("Fitting", done)
        return draw_lesson(matches, [habits[members] for members in held_out.T], conditions, random)

    tensors = {**train(draw, learns, seed), "habits": habits}
    progress("Fitting", 1)
    fitted = Fitted(MODEL, tensors, {"features": VERSION, "threshold": BREAK_EVEN_WORTH}, {})
    if folds == 1:
        return fitted

    trials = []
    for match, members in zip(matches, held_out.T, strict=True):
        unseen = replace(fitted, tensors={name: t[members] for name, t in tensors.items()})
        trials.append(Trial(match.example, SignalStyle(unseen).offers(match.example.parts)))
        progress("Checking", len(trials) / len(matches))
    threshold, scores = best_threshold(trials)
    settings = {**fitted.settings, "threshold": threshold}
    return replace(fitted, settings=settings, scores=scores)


def _habits(
    matches: Sequence[Match],
    learns: NDArray[np.bool_],
    conditions: Mapping[Conditions, float],
    random: Random,
) -> NDArray[np.float32]:
    """A regression for each network, from the matches that it may see."""
    manners = np.array([[match.manner(met, random) for met in conditions] for match in matches])
    habits = np.array([habits_of(match.example) for match in matches])
    shares = np.array([*conditions.values()], float)
    return np.stack([fit_habits(manners[seen], shares, habits[seen]) for seen in learns])
