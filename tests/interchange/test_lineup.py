from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.interchange.halves import exact, half, labels, typed
from touchline.errors import InvalidArgumentError
from touchline.interchange.lineup import line_up
from touchline.timeline import Feed, FeedEvent, KickOff, Kind, MatchTime, Replay, Span


def lined(timeline, feed):
    return line_up([timeline], feed)[0]


def test_the_gravest_exact_event_takes_the_incident_and_keeps_its_time():
    feed = exact((97, "corner"), (101, "shot", "home", "Saka"), (500, "throw_in"), (700, "foul"))
    assert [
        (e.time, e.label, e.score, e.cues, e.player) for e in lined(half([100, 500]), feed).events
    ] == [
        (97, "corner", 0, (), ""),
        (101, "shot", 0.5, ("a replay",), "Saka"),
        (500, "throw_in", 0, (), ""),
        (500, "incident", 0.5, ("a replay",), ""),
        (700, "foul", 0, (), ""),
    ]


def test_a_goal_takes_its_celebration_and_its_replays():
    video = half([100, 130])
    video = replace(video, replays=(*video.replays[:1], Replay(135, 140, Span(120, 133))))
    result = lined(video, exact((91, "goal")))
    assert labels(result) == [(91, "goal")]
    assert all(replay.action.holds(91) for replay in result.replays)


@pytest.mark.parametrize("time", ["10:00", "10:02", "10:09", "10:20", "10'", "11'"])
def test_a_typed_time_lands_on_the_live_action(time):
    (event,) = lined(half([600]), typed(f"{time},shot")).events
    assert (event.label, event.score) == ("shot", 0.5)
    assert 600 <= event.time <= 602


def test_a_typed_time_in_open_play_is_kept():
    assert labels(lined(half([600]), typed("10:40,shot"))) == [(600, "incident"), (640, "shot")]


def test_minutes_share_out_the_incidents():
    video = half([610, 650, 1230], goals={1260: 0})
    result = lined(video, typed("11',foul", "11',yellow", "11',shot", "21',penalty scored"))
    assert labels(result) == [
        (610, "shot"),
        (650, "foul"),
        (650, "yellow_card"),
        (1230, "incident"),
        (1260, "penalty"),
        (1260, "goal"),
    ]
    assert result.warnings == ()


def test_a_minute_with_no_incident_is_a_guess_and_says_so():
    result = lined(half([100]), typed("30',goal"))
    assert 29 * 60 <= result.events[-1].time < 30 * 60
    assert "the goal at 30' (row 2)" in result.warnings[0]


@pytest.mark.parametrize(
    "feed", [exact((2790, "goal")), exact((2745, "goal")), typed("45+2,goal"), typed("45',goal")]
)
def test_a_goal_is_never_doubled(feed):
    (goal,) = lined(half(goals={2795: 1}), feed).events
    assert (goal.label, goal.score, goal.team) == ("goal", 0.95, "away")


def test_the_scoreboards_goals_stay():
    result = lined(half(goals={600: 0}), typed("10:00,shot", "20',yellow"))
    assert (600, "goal") in labels(result)


def test_a_mistyped_goal_gives_way_to_the_scoreboards():
    video = half(goals={300: 0, 900: 0, 1500: 1})
    result = lined(video, typed("5',goal", "15',goal", "35',goal"))
    assert labels(result) == [(300, "goal"), (900, "goal"), (1500, "goal")]
    assert "does not change after the goal at 35' (row 4)" in result.warnings[0]


def test_a_typed_goal_that_the_scoreboard_took_back_is_not_one():
    video = half([600])
    video = replace(video, events=(replace(video.events[0], label=Kind.DISALLOWED_GOAL),))
    assert labels(lined(video, typed("10',goal"))) == [(600, "disallowed_goal")]


def test_a_minute_that_a_clip_barely_shows_is_not_guessed_into_it():
    result = lined(half(duration=65), typed("2',goal"))
    assert result.events == ()
    assert "left out, with the goal at 2'" in result.warnings[0]


def test_events_outside_the_video_get_one_warning():
    result = lined(half([600]), typed("10',shot", "67',goal", "80',foul"))
    (warning,) = result.warnings
    assert "2 of the 3 events" in warning
    assert "the goal at 67' (row 3)" in warning


@pytest.mark.parametrize(
    ("video", "part"),
    [
        ([half([2833]), half(number=2)], 0),
        ([half(), half([133], number=2)], 1),
        ([half(duration=2760), half(number=2)], 1),
        ([half([2833]), half(number=2, goals={133: 0})], 1),
    ],
)
def test_the_video_settles_which_half(video, part):
    parts = line_up(video, typed("47:13,goal"))
    assert [any(e.label == "goal" for e in each.events) for each in parts] == [not part, bool(part)]


def test_or_else_the_row_is_named():
    with pytest.raises(InvalidArgumentError, match=r"row 2: .* 48' or at 45\+3'.*`half`"):
        line_up([half(), half(number=2)], typed("47:13,goal"))


def test_a_sheet_that_writes_added_time_means_the_second_half():
    _, second = line_up([half(), half(number=2)], typed("45+2,sub", "47:13,shot"))
    assert labels(second) == [(133, "shot")]


def test_kick_offs_place_a_feed_in_one_long_video():
    video = half([3900], number=0, duration=7000)
    (result,) = line_up([video], typed("2 - 01:40,goal"), [KickOff(1, 0, 30), KickOff(2, 0, 3800)])
    assert labels(result) == [(3900, "goal")]


@pytest.mark.parametrize(
    ("codes", "feed", "teams"),
    [
        (
            ("ARS", "MUN"),
            exact((600, "goal", "away"), teams=("Gunners", "Reds")),
            ("Gunners", "Reds"),
        ),
        (("ARS", "MUN"), typed("10',goal,Man Utd", "3',foul,Arsenal"), ("Arsenal", "Man Utd")),
        ((), typed("10',goal,Reds", "3',foul,Blues"), ("Blues", "Reds")),
        (("ARS", "MUN"), typed("10',goal,Man Utd"), ("ARS", "Man Utd")),
        (("ARS", "MUN"), typed("10',goal,away"), ("ARS", "MUN")),
        ((), typed("10',goal,away"), ()),
    ],
)
def test_teams_have_one_pair_of_names(codes, feed, teams):
    result = lined(half(goals={600: 1, 1200: 0}, teams=codes), feed)
    assert result.teams == teams
    scorers = [event.team for event in result.events if event.label == "goal"]
    assert scorers == list(teams or ("home", "away"))[::-1]


def test_a_scoreboard_with_the_away_side_first_is_turned_round():
    video = half(goals={600: 0}, teams=("FRA", "ENG"))
    result = lined(video, exact((60, "foul", "home"), teams=("England", "France")))
    assert [event.team for event in result.events] == ["England", "France"]
    assert (result.scores[-1].home, result.scores[-1].away) == (0, 1)


TOLD = st.builds(
    FeedEvent,
    st.builds(MatchTime, st.integers(1, 2), st.integers(0, 3000)),
    st.sampled_from([kind for kind in Kind if kind != Kind.GOAL]),
    doubt=st.sampled_from([0, 1, 60]),
)


@settings(derandomize=True, deadline=None)
@given(st.lists(TOLD, max_size=8))
def test_nothing_is_lost_doubled_or_put_outside_the_video(told):
    video = half([100, 130, 900], goals={1500: 0, 2850: 1})
    result = lined(video, Feed("feed", tuple(told)))
    times = [event.time for event in result.events]
    assert times == sorted(times)
    assert all(e.action.start <= e.time <= e.action.end <= 2880 for e in result.events)
    assert sorted(e.score for e in result.events if e.score) == sorted(
        e.score for e in video.events
    )
    assert len(times) >= sum(e.time < MatchTime(1, 2880) for e in told)
