from dataclasses import replace

import numpy as np
import pytest

from tests.shorthand import shots
from touchline.analysis.actions import replayed_shots
from touchline.analysis.reading import Reading
from touchline.analysis.repeats import Repeat
from touchline.analysis.replays import Signs, find_replays
from touchline.timeline import Span

SILENCE = np.zeros(0, np.float32)


def flags(script, signs=None, slow=()):
    unknown = [replace(s, replay=False, slow_motion=i in slow) for i, s in enumerate(shots(script))]
    runs = find_replays(unknown, [(signs or {}).get(i, Signs()) for i in range(len(unknown))])
    return [any(index in run for run in runs) for index in range(len(unknown))]


@pytest.mark.parametrize(
    "script",
    [
        "W30 |C3 /M6* /W20",
        "W30 |C3 /W8* ~M6* ~C4* /C3 |W20",
        "W30 |C3 /M6* /W9 |C2 /M5* /W20",
        "W30 |C3 /M6* ~W25 |C3 /M5* ~W20",
        "W30 |C3 /M6* |W5* /W20",
        "W30 |C3 /M6*",
        "W12 |C6 ~C8 ~M8* ~W10* ~M7*",
        "W30 |C3 ~M6* ~W40",
        "W30 |C3 ~W20 |C3 |W20",
        "W30 ~W8 ~W30",
        "W30 |C3 |M6 |W20",
        "W8",
    ],
)
def test_the_edit_alone_marks_most_replays(script):
    assert flags(script) == [shot.replay for shot in shots(script)]


def test_between_cuts_one_sign_is_not_enough_but_two_are():
    script, hidden = "W30 |C3 |M6 |W20", {2: Signs(scoreboard=False)}
    assert not any(flags(script, hidden))
    assert not any(flags(script, slow={2}))
    assert flags(script, hidden, slow={2}) == [False, False, True, False]


def test_a_scoreboard_that_returns_ends_the_replay():
    signs = {i: Signs(scoreboard=shown) for i, shown in enumerate([True, True, False, True, True])}
    assert flags("W30 |C3 ~M6 ~W7 ~C3", signs) == [False, False, True, False, False]


def origins(script, signs=None):
    broadcast = shots(script)
    all_signs = [(signs or {}).get(i, Signs()) for i in range(len(broadcast))]
    runs = [range(i, i + 1) for i, shot in enumerate(broadcast) if shot.replay]
    return replayed_shots(runs, Reading(broadcast, all_signs, SILENCE, SILENCE))


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("W30 |C3 /M6* /W20", [0]),
        ("W30 |C20 |W6 |C11 /M8* /W20", [2]),  # a penalty
        ("W30 |C3 |W2.5 |C3 /M8* /W20", [0]),  # a glimpse of the celebrations
        ("W30 |C3 /M6* /C3 /M6* /W20", [0, 0]),
        ("C1 /M6* /W20", [None]),
    ],
)
def test_a_replay_is_traced_to_its_live_shot(script, expected):
    assert origins(script) == expected


def test_repeated_pictures_outweigh_the_edit():
    assert origins("W30 |M4 |C3 /M8* /W20", {3: Signs(repeat=Repeat(Span(30, 34), 0.5))}) == [1]
    again = {5: Signs(repeat=Repeat(Span(33, 39), 1))}
    assert origins("W30 |C3 /M6* /W20 |C3 /M6* /W20", again) == [0, 0]
