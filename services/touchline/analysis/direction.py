"""Reads the director: what each replay repeats, and which incidents were made much of."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from touchline.analysis.actions import replayed_shots
from touchline.analysis.incidents import find_incidents
from touchline.analysis.moments import moment_of
from touchline.analysis.reading import Reading
from touchline.analysis.replays import Signs
from touchline.timeline import Event, Replay, Shot, action_around


def read_direction(reading: Reading) -> tuple[tuple[Replay, ...], tuple[Event, ...]]:
    """The replays and the incidents of a broadcast whose replayed shots are marked."""
    shots, runs = reading.shots, _replayed_runs(reading.shots)
    replays, angles = [], Counter[int]()
    for run, live in zip(runs, replayed_shots(runs, reading), strict=True):
        action = None
        if live is not None:
            action = action_around(moment_of(shots[live], reading.crowd), shots[live])
            angles[live] += len(run)
        replays.append(Replay(shots[run.start].start, shots[run.stop - 1].end, action))
    return tuple(replays), tuple(find_incidents(reading, angles))


def shots_alone(shots: Sequence[Shot]) -> Reading:
    """A broadcast of which neither the pictures nor the sound are known."""
    silence, stillness = np.zeros(0, np.float32), np.zeros(1, np.float32)
    return Reading(shots, [Signs()] * len(shots), silence, stillness)


def _replayed_runs(shots: Sequence[Shot]) -> list[range]:
    groups = groupby(range(len(shots)), key=lambda index: shots[index].replay)
    runs = (list(indices) for replay, indices in groups if replay)
    return [range(run[0], run[-1] + 1) for run in runs]
