"""Figures for groups of games, with bootstrap intervals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from touchline.evaluation.bootstrap import Table, intervals_of
from touchline.evaluation.soccerhigh.games import Game
from touchline.evaluation.soccerhigh.predictions import Predictions
from touchline.evaluation.soccerhigh.scoring import Tally, tally

METRICS = ("precision", "recall", "f1", "precision_at_t", "recall_at_t", "f1_at_t")


@dataclass(frozen=True)
class Group:
    name: str
    games: int
    metrics: Mapping[str, float]
    intervals: Mapping[str, tuple[float, float]]
    """95%, by resampling its games. Empty for a single game."""


def score(games: Sequence[Game], predictions: Predictions) -> dict[str, float]:
    """The six figures alone, as a search for a model needs them."""
    rows = _rows([tally(game, predictions.get(game.name, ())) for game in games])
    return _named(_metrics(rows.mean(axis=0)))


def grouped(games: Sequence[Game], tallies: Sequence[Tally]) -> list[Group]:
    """All the games, then each league, then any that are fully cut."""
    pairs = list(zip(games, tallies, strict=True))
    leagues = sorted({game.league for game in games})
    members = [
        ("all", tallies),
        *((name, [own for game, own in pairs if game.league == name]) for name in leagues),
        ("fully cut", [own for game, own in pairs if game.fully_cut]),
    ]
    return [_group(name, own) for name, own in members if own]


def each_game(names: Sequence[str], tallies: Sequence[Tally]) -> tuple[Group, ...]:
    rows = zip(names, _metrics(_rows(tallies)), strict=True)
    return tuple(Group(name, 1, _named(row), {}) for name, row in rows)


def _group(name: str, tallies: Sequence[Tally]) -> Group:
    rows = _rows(tallies)
    metrics = _named(_metrics(rows.mean(axis=0)))
    return Group(name, len(rows), metrics, intervals_of(METRICS, rows, _metrics))


def _rows(tallies: Sequence[Tally]) -> Table:
    """Each game's frame counts, which are pooled, and its @T ratios, which are averaged."""
    counts = np.array(tallies, np.float64)
    return np.hstack([counts[:, 0], _ratios(counts[:, 1])])


def _metrics(means: Table) -> Table:
    return np.concatenate([_ratios(means[..., :3]), means[..., 3:]], axis=-1)


def _ratios(counts: Table) -> Table:
    """Precision, recall and F1; 0 where there is nothing to divide by."""
    hit, sizes = counts[..., :1], counts[..., 1:]
    sizes = np.concatenate([sizes, sizes.mean(axis=-1, keepdims=True)], axis=-1)
    return np.divide(hit, sizes, out=np.zeros_like(sizes), where=sizes > 0)


def _named(metrics: Table) -> dict[str, float]:
    return dict(zip(METRICS, metrics.tolist(), strict=True))
