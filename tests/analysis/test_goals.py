"""From what the scoreboard showed to goals, on shots written by the test."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.shorthand import shots
from touchline.analysis.direction import read_direction, shots_alone
from touchline.analysis.goals import mark_goals
from touchline.timeline import CURVE_RATE, Event, Kind, Period, Score, Span, Timeline

GOAL = "|C8 |O4 |C6 /M8* ~W8* /C6"  # the 40 s that follow one
FOUL = "|C4 /M6*"


def marked(script, board, periods=(), **more):
    """`board` is written `0-0 0 33, 1-0 35 90`: each score, first seen and last seen."""
    broadcast = shots(script)
    replays, events = read_direction(shots_alone(broadcast))
    readings = (map(int, entry.replace("-", " ").split()) for entry in board.split(","))
    scores = tuple(Score(start, end, home, away) for home, away, start, end in readings)
    timeline = Timeline(broadcast[-1].end, 25, tuple(broadcast), replays=replays, events=events)
    return mark_goals(replace(timeline, scores=scores, periods=tuple(periods), **more))


def named(timeline):
    return [
        (round(e.time + 3.5), e.label, e.team) for e in timeline.events if e.label != "incident"
    ]


def test_a_change_of_score_names_the_incident_before_it():
    timeline = marked(f"W30 {GOAL} |W30", "1-1 0 32, 2-1 33 100", teams=("RVM", "ELW"))
    (goal,) = timeline.events
    assert (goal.time, goal.label, goal.team) == (26.5, Kind.GOAL, "RVM")
    assert goal.cues[:2] == ("the score went to 2-1", "two replays")
    assert goal.score > 0.9


@pytest.mark.parametrize("board", ["0-0 0 30, 0-1 70 200", "0-0 0 115, 0-1 116 200"])
def test_a_board_that_is_hidden_or_late_does_not_credit_a_later_foul(board):
    assert named(marked(f"W30 {GOAL} |W25 {FOUL} /W95", board)) == [(30, "goal", "away")]


def test_a_long_check_ends_in_the_goal_that_began_it():
    check = "|W8 |C20 /M12* /C30 |W6 |C30 |O20"
    timeline = marked(f"W30 {GOAL} {check} |W30", "0-0 0 190, 1-0 191 226")
    assert named(timeline) == [(30, "goal", "home")]
    assert {replay.action for replay in timeline.replays} == {timeline.events[0].action}


def test_a_penalty_is_the_kick_and_not_the_foul():
    script = f"W30 |C15 /M8* ~M8* /C25 |W8 {GOAL} |W30"
    assert named(marked(script, "0-0 0 112, 1-0 134 164")) == [(94, "goal", "home")]


def test_a_wide_view_of_the_celebration_gives_up_its_replays():
    timeline = marked("W30 |C12 |C15 |W8 |C6 /M8* /W40", "0-0 0 33, 1-0 34 119")
    (goal,) = timeline.events
    assert [replay.action for replay in timeline.replays] == [goal.action]
    assert goal.time == 26.5


@pytest.mark.parametrize(("script", "time"), [("W30 |C3 |W60", 26.5), ("W93", 31.5)])
def test_a_goal_that_nothing_was_made_of_is_still_one(script, time):
    (goal,) = marked(script, "0-0 0 36, 1-0 37 93").events
    assert (goal.time, goal.label) == (time, Kind.GOAL)


def test_the_board_can_be_quicker_than_the_director():
    timeline = marked(f"W30 {FOUL} /W40 {GOAL} |W30", "0-0 0 69, 1-0 70 150")
    foul, goal = timeline.events
    assert (foul.label, goal.label, goal.time) == (Kind.INCIDENT, Kind.GOAL, 68)
    assert [replay.action for replay in timeline.replays] == [foul.action, goal.action]


@pytest.mark.parametrize(
    ("climb", "time"), [((19, 26), 24.5), ((19.5, 20), 19.5)], ids=["swell", "leap"]
)
def test_a_goal_comes_at_the_crest_of_the_roar(climb, time):
    crowd = np.interp(np.arange(0, 100, 1 / CURVE_RATE), climb, (0, 0.9))
    early = Event(19.5, Kind.INCIDENT, 0.9, Span(11.5, 27.5))
    timeline = marked(
        f"W30 {GOAL} |W30", "0-0 0 32, 1-0 33 100", crowd=tuple(crowd), events=(early,)
    )
    assert [event.time for event in timeline.events] == pytest.approx([time], abs=0.6)


@pytest.mark.parametrize(("score", "team"), [("2-0", "home"), ("1-1", "")])
def test_two_goals_while_the_board_is_away_are_two(score, team):
    timeline = marked(f"W30 {GOAL} |W30 {FOUL} /W40 {GOAL} |W30", f"0-0 0 20, {score} 200 220")
    assert named(timeline) == [(30, "goal", team), (150, "goal", team)]
    assert timeline.events[0].cues[0] == f"the score went from 0-0 to {score}"


def test_a_goal_that_is_taken_back_is_not_one():
    timeline = marked(
        f"W30 {GOAL} |W60 {GOAL} |W30", "0-0 0 32, 1-0 33 68, 0-0 69 132, 1-0 133 200"
    )
    assert named(timeline) == [(30, "disallowed_goal", "home"), (130, "goal", "home")]
    assert timeline.events[0].score < timeline.events[1].score


def test_a_goal_that_is_given_after_all_is_one_goal():
    timeline = marked(f"W30 {GOAL} |C60 |W30", "0-0 0 32, 1-0 33 45, 0-0 46 120, 1-0 121 160")
    assert named(timeline) == [(30, "goal", "home")]


def test_a_goal_from_before_the_video_can_be_taken_back_and_scored_again():
    timeline = marked(f"C20 |W60 {GOAL} |W30", "1-0 0 15, 0-0 16 82, 1-0 83 150")
    assert named(timeline) == [(80, "goal", "home")]


def test_a_goal_that_was_given_to_the_wrong_side_changes_hands():
    timeline = marked(f"W30 {GOAL} |W30", "0-0 0 32, 1-0 33 40, 0-1 41 100")
    assert named(timeline) == [(30, "goal", "away")]


@pytest.mark.parametrize(
    "board",
    [
        "0-0 0 32, 1-0 33 90, 7-0 91 95, 1-0 96 400",
        "0-0 0 32, 1-0 33 90, 7-0 290 300, 1-0 301 400",
        "0-0 0 32, 1-0 33 190, 0-0 191 195, 1-0 196 400",
        "0-0 0 32, 1-0 33 190, 4-3 191 400",
        "0-0 0 10, 8-0 11 20, 1-0 33 400",
    ],
    ids=["misread", "misread after a while", "a blink", "another match", "misread before it"],
)
def test_impossible_scores_change_nothing(board):
    assert named(marked(f"W30 {GOAL} |W100 {FOUL} /W220", board)) == [(30, "goal", "home")]


def test_a_recap_scores_no_goal_again():
    script = f"W30 {GOAL} |W700 |O30 |W30 {GOAL} |W30"
    timeline = marked(script, "0-0 0 32, 1-0 33 770, 0-0 800 832, 1-0 833 900")
    assert named(timeline) == [(30, "goal", "home")]


@pytest.mark.parametrize("script", ["W2.7 |C2 |C15", "C4 |W4 |C12", "C6 /W8* /C6"])
def test_a_goal_from_before_the_video_is_a_warning_and_no_event(script):
    timeline = marked(script, "0-0 0 15, 0-1 16 20")
    assert named(timeline) == []
    assert timeline.warnings == (
        "The score went to 0-1 by 0:16, but the video does not show that goal live.",
    )


@pytest.mark.parametrize(
    ("script", "goals"), [("W30 |C10 |W40", [(30, "goal", "home")]), ("W40 |W40", [])]
)
def test_across_an_edit_a_goal_must_look_like_one(script, goals):
    periods = [Period(0, 40, 1, -600), Period(40, 80, 1, -1500)]
    timeline = marked(script, "0-0 0 39, 1-0 41 80", periods)
    assert (named(timeline), len(timeline.warnings)) == (goals, 1 - len(goals))


def test_a_chance_from_before_an_edit_is_not_the_goal_after_it():
    periods = [Period(0, 70, 1, -600), Period(70, 110, 1, -1500)]
    timeline = marked(f"W30 {GOAL} |W10 |C3 |W27", "0-0 0 81, 1-0 82 110", periods)
    assert named(timeline) == [(80, "goal", "home")]


@pytest.mark.parametrize("start", [0, 1], ids=["counted afresh", "added on"])
def test_kicks_in_a_shoot_out_are_not_goals(start):
    kicks = [(start, start), (start + 1, start), (start + 1, start + 1), (start + 2, start + 1)]
    board = ", ".join(f"{h}-{a} {102 + 40 * n} {141 + 40 * n}" for n, (h, a) in enumerate(kicks))
    script = f"W30 {GOAL} |W30 |C34" + " |W6 |C34" * 3
    timeline = marked(script, f"0-1 0 32, 1-1 33 100, {board}", [Period(0, 100, 4, -850)])
    assert [label for _, label, _ in named(timeline)] == ["goal", "penalty", "penalty", "penalty"]


TAKES = st.tuples(st.sampled_from("WWMCG"), st.integers(1, 60), st.booleans())
SCORES = st.tuples(st.integers(0, 3), st.integers(0, 3))


@given(st.lists(TAKES, min_size=1, max_size=30), st.lists(SCORES, min_size=1, max_size=8))
def test_any_board_leaves_events_in_order_and_in_live_shots(takes, scores):
    script = " |".join(f"{camera}{seconds}{'*' * replay}" for camera, seconds, replay in takes)
    step = sum(seconds for _, seconds, _ in takes) // len(scores)
    board = ",".join(f"{h}-{a} {n * step} {(n + 1) * step}" for n, (h, a) in enumerate(scores))
    timeline = marked(script, board)

    assert all(one.time <= other.time for one, other in pairwise(timeline.events))
    goals = [event for event in timeline.events if event.label == Kind.GOAL]
    assert len(goals) <= sum(max(sum(b) - sum(a), 0) + (a != b) for a, b in pairwise(scores))
    for goal in goals:
        assert goal.action.holds(goal.time)
        assert not any(shot.replay for shot in timeline.shots if shot.holds(goal.time))
