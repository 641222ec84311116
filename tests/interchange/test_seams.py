"""A match whose recorder started a new file just after a goal."""

from dataclasses import replace

import pytest

from tests.interchange.halves import half, labels, typed
from touchline.analysis.goals import mark_goals
from touchline.interchange.lineup import line_up
from touchline.timeline import Kind, Period, Score

TEAMS = ("NOR", "SUR")
EARLIER = half([500, 570], duration=600, goals={}, teams=TEAMS)


def later(*scores, kick_off=-600):
    plain = half(duration=600, teams=TEAMS)
    return replace(plain, periods=(Period(0, 600, 1, kick_off),), scores=scores)


@pytest.mark.parametrize(
    "scores",
    [[Score(0, 600, 0, 1)], [Score(0, 1, 0, 0), Score(40, 600, 0, 1)]],
    ids=["between the files", "early in the second"],
)
def test_the_last_incident_is_the_goal_that_the_next_video_counts(scores):
    first, second = line_up([EARLIER, mark_goals(later(*scores))], None)
    assert labels(first) == [(500, Kind.INCIDENT), (570, Kind.GOAL)]
    assert first.events[-1].team == "SUR"
    assert not second.warnings


def test_a_minute_that_is_mostly_in_the_next_video_finds_its_goal():
    earlier = half([592], duration=620, goals={}, teams=TEAMS)
    parts = [
        replace(earlier, periods=(Period(0, 620, 1, -8),)),
        later(Score(0, 600, 0, 1), kick_off=-628),
    ]
    first, second = line_up(parts, typed("11',goal,Sur,Diez"))
    assert [(e.time, e.label, e.player) for e in first.events] == [(592, Kind.GOAL, "Diez")]
    assert not second.events


@pytest.mark.parametrize(
    ("earlier", "kick_off"),
    [(EARLIER, -900), (half([500], duration=600, goals={}), -600)],
    ids=["play is missing", "play went on"],
)
def test_a_goal_that_cannot_be_found_is_a_warning(earlier, kick_off):
    first, second = line_up([earlier, later(Score(0, 600, 1, 0), kick_off=kick_off)], None)
    assert first.events == earlier.events
    assert second.warnings == (
        "The score went to 1-0 since the last video, but no goal was found.",
    )


@pytest.mark.parametrize(
    ("home", "kick_off", "label"),
    [(0, -600, Kind.DISALLOWED_GOAL), (1, -600, Kind.GOAL), (0, 0, Kind.GOAL)],
)
def test_a_video_that_carries_on_can_take_a_goal_back(home, kick_off, label):
    parts = [half(duration=600, goals={560: 0}), later(Score(0, 600, home, 0), kick_off=kick_off)]
    assert labels(line_up(parts, None)[0]) == [(560, label)]
