"""Feeds and an editor's wishes, from the command line to the reel."""

import pytest

from tests.cli.running import assert_refused, json_from, touchline
from touchline.timeline import clock


@pytest.fixture
def feed(drawn_match, tmp_path):
    """What a logger typed, on the clock that the drawn scoreboard shows."""
    truth, path = drawn_match.truth, tmp_path / "events.csv"
    chance, goal = truth.events
    rows = [
        f"{time.period};{clock(time.seconds + 2700 * (time.period - 1))};{what};{goal.team};{who}"
        for event, what, who in [(chance, "Shot", "Seven"), (goal, "GOAL", "Número Nine")]
        for time in [truth.match_time(event.time)]
    ]
    path.write_text("\n".join(["Half;Time;Event;Team;Player", *rows]), encoding="utf-8")
    return path


def test_a_feed_is_lined_up_by_the_scoreboard(where, drawn_match, feed):
    truth, asked = drawn_match.truth, ("highlights", drawn_match.path, "--events", feed)
    chance, goal = truth.events
    (segment,) = json_from(*asked, "--length", 10, **where)["segments"]
    assert segment["start"] < goal.time < segment["end"]
    assert (segment["label"], segment["player"]) == ("goal", "Número Nine")
    assert segment["minute"] == truth.minute(goal.time)

    for wish in (["--player", "seven"], ["--weight", "goal=0"], ["--exclude", goal.time]):
        segments = json_from(*asked, *wish, **where)["segments"]
        assert {segment["player"] for segment in segments} == {"Seven"}
        assert segments[0]["start"] < chance.time < segments[0]["end"]


def test_pins_and_kick_offs_are_typed_as_times(where, drawn_match):
    asked = ("--pin", "0:02-0:05", "--kickoff", "2=-10:00", "--length", 12)
    first = json_from("highlights", drawn_match.path, *asked, **where)["segments"][0]
    assert (first["start"], first["end"], first["minute"]) == (2, 5, "56'")


def test_the_league_style_keeps_the_goal(where, drawn_match):
    reel = json_from("highlights", drawn_match.path, "--style", "league", "--length", 25, **where)
    goal = drawn_match.truth.events[-1]
    assert reel["style"] == "league"
    assert reel["duration"] <= 25
    assert any(s["start"] < goal.time < s["end"] for s in reel["segments"])


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--events bad.csv", "row 3"),
        ("--events good.csv", "kick-off"),
        ("--events good.csv -o good.csv", "one of the inputs"),
        ("--style absent", "styles/absent does not exist"),
        ("--style good.csv", "good.csv is not a style"),
        ("--features good.csv", "takes no features"),
        ("--weight dribble=2", "dribble"),
        ("--pin 1/2/3", "is not a moment"),
        ("--pin 2/0:01", "in part 2, and the match has 1"),
    ],
)
def test_a_bad_wish_gets_one_sentence(where, short_clip, tmp_path, arguments, reason):
    (tmp_path / "good.csv").write_text("minute,event\n1,corner\n")
    (tmp_path / "bad.csv").write_text("minute,event\n1,corner\nsoon,goal\n")
    done = touchline("highlights", short_clip, *arguments.split(), cwd=tmp_path, **where)
    assert_refused(done, reason)
