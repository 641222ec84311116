from dataclasses import replace

import pytest

from tests.interchange.halves import half, labels, typed
from touchline.errors import FailedPreconditionError, InvalidArgumentError
from touchline.interchange.lineup import line_up
from touchline.timeline import Camera, KickOff, Period, Score, Shot, Timeline


def periods(durations, *kick_offs):
    parts = [half(number=0, duration=duration) for duration in durations]
    lined = line_up(parts, None, [KickOff(*each) for each in kick_offs])
    return [[(p.start, p.end, p.number, p.kick_off) for p in part.periods] for part in lined]


def test_a_period_runs_to_the_next_kick_off():
    assert periods([7000], (1, 0, 30), (2, 0, 3800)) == [[(30, 3800, 1, 30), (3800, 7000, 2, 3800)]]
    assert periods([3000, 3000], (1, 0, 30), (2, 1, 90)) == [
        [(30, 3000, 1, 30)],
        [(90, 3000, 2, 90)],
    ]
    assert periods([600], (2, 0, -1200)) == [[(0, 600, 2, -1200)]]


def test_a_period_runs_on_through_a_recorders_files():
    assert periods([1000, 1000, 3000], (1, 0, 100), (2, 2, 1800)) == [
        [(100, 1000, 1, 100)],
        [(0, 1000, 1, -900)],
        [(0, 1800, 1, -1900), (1800, 3000, 2, 1800)],
    ]


def test_kick_offs_override_the_scoreboard_which_fills_in_later_periods():
    first, second = line_up([half(), half(number=2)], None, [KickOff(1, 0, 12)])
    assert (first.periods, second.periods) == ((Period(12, 2880, 1, 12),), (Period(0, 2880, 2, 0),))
    (clip,) = line_up([half(number=2)], None, [KickOff(1, 0, 0)])
    assert clip.periods == (Period(0, 2880, 1, 0),)


def test_a_clock_that_starts_again_is_the_next_half():
    rest = replace(half(duration=900), periods=(Period(0, 900, 1, -1900),))
    parts = line_up([half(duration=2000), rest, half(duration=2000), rest], None)
    assert [part.periods[0].number for part in parts] == [1, 1, 2, 2]


def test_an_edited_video_has_each_event_in_its_own_stretch():
    edited = replace(
        half(duration=200), periods=(Period(0, 100, 1, -500), Period(100, 200, 1, -1100))
    )
    (lined,) = line_up([edited], typed("09:00,shot", "10:10,foul", "21:00,corner"))
    assert labels(lined) == [(40, "shot"), (160, "corner")]


def test_with_no_clock_it_asks_for_kick_offs():
    with pytest.raises(FailedPreconditionError, match=r"no match clock.*kick-off"):
        line_up([half(number=0)], typed("5',goal"))
    assert line_up([half(number=0)], None) == [half(number=0)]


@pytest.mark.parametrize(
    ("kick_offs", "message"),
    [
        ([(5, 0, 0)], "no period 5"),
        ([(1, 2, 0)], "in video 3"),
        ([(1, 0, 3000)], "ends at 48:00"),
        ([(1, 0, float("nan"))], "not in its video"),
        ([(1, 0, 0), (1, 1, 0)], "two kick-offs"),
        ([(1, 1, 0), (2, 0, 0)], "match order"),
    ],
)
def test_impossible_kick_offs(kick_offs, message):
    with pytest.raises(InvalidArgumentError, match=message):
        periods([2880, 2880], *kick_offs)


@pytest.mark.parametrize(
    ("first", "second", "goals", "refused"),
    [
        ((2, 0, 2700), (1, 0, 2700), (0, 0), True),
        ((2, 900, 600), (2, 0, 600), (0, 0), True),
        ((1, 900, 600), (1, 0, 600), (1, 0), True),
        ((1, 900, 1800), (1, 0, 2700), (1, 1), False),  # the second half, from 0:00
        ((2, 0, 2700), (1, 0, 960), (1, 1), False),  # extra time, from 0:00
    ],
)
def test_parts_in_the_wrong_order_are_refused(first, second, goals, refused):
    parts = [
        Timeline(
            seconds,
            25,
            (Shot(0, seconds, Camera.WIDE),),
            teams=("NOR", "SOU"),
            periods=(Period(0, seconds, number, -joined),),
            scores=(Score(0, seconds, home, 0),),
        )
        for (number, joined, seconds), home in zip((first, second), goals, strict=True)
    ]
    if refused:
        with pytest.raises(InvalidArgumentError, match="give the videos in match order"):
            line_up(parts, None)
    else:
        assert [part.periods[0].number for part in line_up(parts, None)] == [first[0], first[0] + 1]
