"""From readings of the score to the scores that the board really showed. Pure."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from touchline.analysis.board.reading import Goals
from touchline.timeline import Score

# What a change of score costs, in readings that would otherwise have to be put down as misread.
_GOAL, _TAKEN_BACK, _LEAP, _BLUR = 1.2, 1.6, 8.0, 40.0
_LOOKALIKES = [{0, 6}, {0, 8}, {0, 9}, {1, 7}, {3, 8}, {5, 8}, {6, 8}]
_SECONDS_A_GOAL = 45
_MOST_SCORES = 40


class Sighting(NamedTuple):
    time: float
    goals: Goals
    played: float
    """Seconds of the match so far, which leap ahead where the video is edited."""


def scores_of(sightings: Sequence[Sighting]) -> list[Score]:
    """The history that explains the sightings with the fewest misreads and odd changes."""
    if len(sightings) < 2:
        return []
    scores = []
    told = zip(_likeliest(sightings), sightings, strict=True)
    for goals, stretch in groupby(told, key=lambda pair: pair[0]):
        if times := [sighting.time for _, sighting in stretch if sighting.goals == goals]:
            scores.append(Score(round(times[0], 2), round(times[-1], 2), *goals))
    return scores


def _unless_scored(before: Goals, after: Goals) -> float:
    """The cost of a change that goals in the time between do not explain."""
    changed = [(old, new) for old, new in zip(before, after, strict=True) if old != new]
    if not changed:
        return 0
    if len(changed) == 1 and sum(before) - sum(after) == 1:
        return _TAKEN_BACK
    return _BLUR if all(set(pair) in _LOOKALIKES for pair in changed) else _LEAP


def _likeliest(sightings: Sequence[Sighting]) -> list[Goals]:
    """Viterbi's algorithm, over the scores that were read."""
    counts = Counter(sighting.goals for sighting in sightings)
    states = [goals for goals, _ in counts.most_common(_MOST_SCORES)]
    gained = np.array(states)[None] - np.array(states)[:, None]
    total, rises = gained.sum(axis=2), (gained >= 0).all(axis=2)
    changes = np.array([[_unless_scored(before, after) for after in states] for before in states])

    costs, came_from, played = np.zeros(len(states)), [], sightings[0].played
    for sighting in sightings:
        possible = 1 + max(sighting.played - played, 0) / _SECONDS_A_GOAL
        ways = costs[:, None] + np.where(rises & (total > 0) & (total <= possible), _GOAL, changes)
        came_from.append(ways.argmin(axis=0))
        costs = ways.min(axis=0) + [goals != sighting.goals for goals in states]
        played = sighting.played
    path = [int(costs.argmin())]
    for origins in came_from[:0:-1]:
        path.append(int(origins[path[-1]]))
    return [states[state] for state in reversed(path)]
