"""Groups readings by whether the clock kept step with the video between them. Pure."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from touchline.analysis.board.reading import FULL_TIMES, Reading

_RECENT = 8  # settings of the clock that a reading may still belong to, across misreads


def in_step(readings: Sequence[Reading]) -> list[list[Reading]]:
    """Groups, one after another, that each saw the clock move with the video."""
    running = [reading for reading in readings if reading.clock not in (None, 0, *FULL_TIMES)]
    labelled = list(zip(_zeros(running), running, strict=True))
    counts = Counter(zero for zero, _ in labelled)
    # Out go readings that agree with no other, and then those that agree with no neighbour.
    backed = [pair for pair in labelled if counts[pair[0]] > 1]
    kept = [pair for streak in _streaks(backed) if len(streak) > 1 for pair in streak]
    groups = [[reading for _, reading in streak] for streak in _streaks(kept)]
    return [group for group in groups if group[0].clock != group[-1].clock]


def _zeros(readings: Sequence[Reading]) -> list[float]:
    """For each, when the clock was at zero, as the first reading that it agrees with had it."""
    zeros, counts, recent = [], Counter[float](), list[float]()
    for reading in readings:
        agreeing = [zero for zero in recent if reading.in_step_with(zero)]
        zero = max(agreeing, key=counts.__getitem__, default=reading.zero or 0)
        zeros.append(zero)
        counts[zero] += 1
        # Misreads, or a stopped clock, leave lone readings that must not push out a real setting.
        others = sorted((other for other in recent if other != zero), key=lambda z: counts[z] == 1)
        recent = [zero, *others[:_RECENT]]
    return zeros


def _streaks(labelled: list[tuple[float, Reading]]) -> list[list[tuple[float, Reading]]]:
    return [list(streak) for _, streak in groupby(labelled, key=itemgetter(0))]
