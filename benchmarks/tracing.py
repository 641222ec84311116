"""Traces simulated changes of score on SoccerNet's labels: `python -m benchmarks.tracing DATA`.

DATA is SoccerHigh's folder. The shots are people's labels, and there is no sound and no picture.
"""

import argparse
import math
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from touchline.analysis.direction import read_direction, shots_alone
from touchline.analysis.goals import mark_goals
from touchline.evaluation.soccerhigh.dataset import Inputs, read_split
from touchline.evaluation.soccerhigh.labels import label_timelines
from touchline.storage.local_folder import local_folder
from touchline.timeline import Camera, Kind, Score, Timeline

TOLERANCES = (3, 5, 10)


class Habit(NamedTuple):
    """Of a scoreboard's operator."""

    least_lag: float
    most_lag: float
    only_in_play: bool = False

    def __str__(self) -> str:
        return f"{self.least_lag} to {self.most_lag} s late{', only in play' * self.only_in_play}"


HABITS = (Habit(1, 10), Habit(1, 10, True), Habit(10, 60), Habit(60, 120))


def halves(data: str, split: str) -> Iterator[tuple[Timeline, list[float]]]:
    """Of the games whose every cut is labelled, each with the times of its goals."""
    folder = local_folder(data)
    for game in read_split(folder, split):
        if game.fully_cut:
            seen = label_timelines(folder, game, Inputs.CAMERAS)
            known = label_timelines(folder, game, Inputs.EVENTS_AND_CAMERAS)
            yield from zip(seen, map(_goals, known), strict=True)


def misread(timeline: Timeline, chance: random.Random) -> Timeline:
    """With one replay in five missed, and the wrong camera on one short shot in ten."""
    missed = [replay for replay in timeline.replays if chance.random() < 0.2]
    shots = []
    for shot in timeline.shots:
        camera = shot.camera
        if shot.duration < 10 and chance.random() < 0.1:
            camera = chance.choice([other for other in Camera if other != camera])
        replay = shot.replay and not any(span.holds(shot.middle) for span in missed)
        shots.append(replace(shot, camera=camera, replay=replay))
    replays, events = read_direction(shots_alone(shots))
    return replace(timeline, shots=tuple(shots), replays=replays, events=events)


def with_board(
    timeline: Timeline, goals: Sequence[float], habit: Habit, chance: random.Random
) -> Timeline:
    changes = sorted(goal + chance.uniform(habit.least_lag, habit.most_lag) for goal in goals)
    on_screen = [
        shot
        for shot in timeline.shots
        if not shot.replay and (shot.camera == Camera.WIDE or not habit.only_in_play)
    ]
    scores = []
    for count, (start, end) in enumerate(pairwise([0, *changes, timeline.duration])):
        if shown := [shot for shot in on_screen if shot.start < end and shot.end > start]:
            scores.append(Score(max(start, shown[0].start), min(end, shown[-1].end), count, 0))
    return replace(timeline, scores=tuple(scores))


def _goals(timeline: Timeline) -> list[float]:
    return [event.time for event in timeline.events if event.label == Kind.GOAL]


def _latest_incidents(timeline: Timeline) -> list[float]:
    """The plain way: the last incident before each change."""
    times = [event.time for event in timeline.events]
    return [max((t for t in times if t < s.start), default=0) for s in timeline.scores[1:]]


def _shares(found_and_true: Iterable[tuple[list[float], list[float]]]) -> str:
    errors = [
        min((abs(goal - time) for time in found), default=math.inf)
        for found, true in found_and_true
        for goal in true
    ]
    return " ".join(f"{sum(e <= most for e in errors) / len(errors):.2f}" for most in TOLERANCES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--split", default="train")
    arguments = parser.parse_args()
    labelled = list(halves(arguments.data, arguments.split))
    print(f"{sum(len(goals) for _, goals in labelled)} goals; share traced within {TOLERANCES} s")
    chance = random.Random(1)
    flawed = [(misread(half, chance), goals) for half, goals in labelled]
    for name, games in {"labelled shots": labelled, "misread shots": flawed}.items():
        print(name)
        for habit in HABITS:
            chance = random.Random(0)
            boarded = [(with_board(half, goals, habit, chance), goals) for half, goals in games]
            traced = _shares((_goals(mark_goals(half)), goals) for half, goals in boarded)
            plain = _shares((_latest_incidents(half), goals) for half, goals in boarded)
            print(f"  {habit!s:30} traced {traced}   last incident {plain}")


if __name__ == "__main__":
    main()
