import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from touchline.errors import InvalidArgumentError
from touchline.interchange.times import parse_kick_offs, parse_minute, parse_seconds
from touchline.timeline import KickOff, MatchTime


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("754", 754), ("754.5", 754.5), (" 12:34 ", 754), ("1:02:03.5", 3723.5), ("-0:20", -20)],
)
def test_video_times(text, seconds):
    assert parse_seconds(text) == seconds


@pytest.mark.parametrize("text", ["", "nan", "inf", "1:75", "1 2", "1:2:3:4", "9" * 400, "45+2"])
def test_bad_video_times_are_named(text):
    with pytest.raises(InvalidArgumentError, match="is not a time in the video"):
        parse_seconds(text)


@pytest.mark.parametrize(
    ("text", "period", "seconds"),
    [
        ("1", 1, 0),
        ("45'", 1, 44 * 60),
        ("45+2", 1, 46 * 60),
        ("45\u2019 + 2\u2019", 1, 46 * 60),
        ("46th min", 2, 0),
        ("67'", 2, 21 * 60),
        ("90+3'", 2, 47 * 60),
        ("106", 4, 0),
    ],
)
def test_minutes(text, period, seconds):
    assert parse_minute(text) == MatchTime(period, seconds)


@pytest.mark.parametrize("text", ["", "44+2", "-3", "47:13", "999"])
def test_bad_minutes_are_named(text):
    with pytest.raises(InvalidArgumentError, match="is not a match minute"):
        parse_minute(text)


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 4), st.floats(0, 3500))
def test_a_minute_reads_back_as_it_is_written(period, seconds):
    assert parse_minute(MatchTime(period, seconds).minute) == MatchTime(period, seconds // 60 * 60)


@pytest.mark.parametrize(
    ("texts", "parts", "expected"),
    [
        (["0:30", "1:02:00"], 1, [(1, 0, 30), (2, 0, 3720)]),
        (["0:30", "10"], 2, [(1, 0, 30), (2, 1, 10)]),
        (["2=-20:00"], 1, [(2, 0, -1200)]),
        (["2=1/5", "3/7"], 3, [(2, 0, 5), (3, 2, 7)]),
        ([], 2, []),
    ],
)
def test_kick_offs(texts, parts, expected):
    assert parse_kick_offs(texts, parts) == [KickOff(*each) for each in expected]


def test_a_kick_off_must_say_which_video_it_is_in():
    with pytest.raises(InvalidArgumentError, match=r"any of the 3 videos.*1/0:30"):
        parse_kick_offs(["0:30", "2/10"], 3)
