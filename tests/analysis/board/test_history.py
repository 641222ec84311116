"""From readings to periods and scores, with no video."""

from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from touchline.analysis.board.history import History, history_of
from touchline.analysis.board.reading import Reading
from touchline.timeline import Camera, Shot


def shown(start, end, clock, goals=(0, 0), step=2, **signs):
    """A board from `start` to `end`, whose clock runs on from `clock`."""
    return [
        Reading(time, goals, None if clock is None else int(clock + time - start), **signs)
        for time in range(start, end, step)
    ]


def history(readings, duration, cuts=()):
    edges = [0, *cuts, duration]
    return history_of(readings, [Shot(a, b, Camera.WIDE) for a, b in pairwise(edges)])


def scores(told):
    return [(score.home, score.away) for score in told.scores]


@pytest.mark.parametrize(
    ("clock", "signs", "number", "kick_off"),
    [
        (10 * 60, {}, 1, -600),
        (46 * 60, {}, 2, -60),
        (46 * 60, {"in_added_time": True}, 1, -46 * 60),
        (44 * 60 + 50, {}, 1, -44 * 60 - 50),
        (5 * 60, {"half": 2}, 2, -300),
        (93 * 60, {}, 2, -48 * 60),
        (103 * 60, {}, 3, -13 * 60),
        (118 * 60, {}, 4, -13 * 60),
    ],
)
def test_a_clip_is_placed_by_its_clock(clock, signs, number, kick_off):
    [period] = history(shown(0, 30, clock, **signs), 30).periods
    assert (period.start, period.end, period.number) == (0, 30, number)
    assert period.kick_off == pytest.approx(kick_off, abs=1)


@given(
    st.integers(0, 300), st.integers(0, 400), st.integers(30, 1000), st.booleans(), st.booleans()
)
def test_a_whole_match_has_its_periods(wait, added, interval, restarts, stops):
    readings, kick_offs, time = [], [], wait
    for minutes, length in ((0, 45), (45, 45), (90, 15), (105, 15)):
        start, seconds = 0 if restarts else 60 * minutes, 60 * length
        period = shown(time + 10, time + seconds + added, start + 10, step=15)
        if stops and not restarts:
            period = [replace(r, clock=min(r.clock, start + seconds)) for r in period]
        readings += period
        kick_offs.append(time)
        time += seconds + added + interval
    periods = history(readings, time).periods
    assert [period.number for period in periods] == [1, 2, 3, 4]
    assert [period.kick_off for period in periods] == pytest.approx(kick_offs, abs=1)
    assert periods[0].end == pytest.approx(wait + 2700 + added, abs=16)


def test_an_edited_video_is_split_at_its_cuts():
    readings = [*shown(0, 20, 600), *shown(30, 60, 1500, (2, 0)), *shown(60, 90, 3000, (2, 1))]
    told = history(readings, 90, cuts=[21, 28.5, 59.5])
    assert [(p.start, p.end, p.number) for p in told.periods] == [
        (0, 28.5, 1),
        (28.5, 59.5, 1),
        (59.5, 90, 2),
    ]
    assert scores(told) == [(0, 0), (2, 0), (2, 1)]


def test_goals_shown_again_at_half_time_are_not_scores():
    first = [*shown(0, 60, 0, step=15), *shown(60, 2800, 60, (1, 0), step=15)]
    again = [*shown(2900, 2920, 40), *shown(2920, 2940, 60, (1, 0))]
    told = history([*first, *again, *shown(3600, 6300, 2700, (1, 0), step=15)], 6300)
    assert scores(told) == [(0, 0), (1, 0)]
    assert [period.number for period in told.periods] == [1, 2]


@given(st.floats(-0.004, 0.004), st.randoms())
def test_a_clock_that_drifts_is_followed_to_the_end(drift, chance):
    times = [15 * step + chance.random() for step in range(1, 170)]
    readings = [Reading(time, (int(time > 2400), 0), int(time * (1 + drift))) for time in times]
    told = history(readings, 2550)
    assert scores(told) == [(0, 0), (1, 0)]
    for time in times:
        [period] = [period for period in told.periods if period.holds(time)]
        assert time - period.kick_off == pytest.approx(time * (1 + drift), abs=2.5)


def test_pieces_of_a_match_in_no_order_tell_nothing():
    pieces = [shown(20 * n, 20 * n + 20, 2400 - 300 * n, (n % 2, 0)) for n in range(8)]
    assert history([reading for piece in pieces for reading in piece], 160) == History()


def test_a_board_with_no_clock_still_gives_scores():
    told = history([*shown(0, 20, None), *shown(20, 40, None, (0, 1))], 40)
    assert (told.periods, scores(told)) == ((), [(0, 0), (0, 1)])


def test_numbers_with_no_clock_and_no_play_are_no_score():
    assert history_of(shown(0, 20, None), [Shot(0, 20, Camera.GRAPHIC)]) == History()


def test_a_replay_that_carries_an_old_score_takes_no_goal_back():
    goals = [(0, 0), (1, 0), (0, 0), (1, 0)]
    shots = [Shot(20 * n, 20 * n + 20, Camera.WIDE, replay=n == 2) for n in range(4)]
    readings = [r for n in range(4) for r in shown(20 * n, 20 * n + 20, None, goals[n])]
    assert scores(history_of(readings, shots)) == [(0, 0), (1, 0)]


def test_a_six_that_blurs_into_an_eight_is_no_change():
    assert scores(history([*shown(0, 30, 5, (1, 6)), *shown(30, 54, 35, (1, 8))], 54)) == [(1, 6)]


@given(st.lists(st.sampled_from(["home", "away", "taken back"]), max_size=6), st.randoms())
def test_every_score_survives_misreads_and_no_misread_becomes_one(story, chance):
    truth = [(0, 0)]
    for beat in story:
        home, away = truth[-1]
        truth.append((home, away + 1) if beat == "away" else (home + 1, away))
        truth += [(home, away)] * (beat == "taken back")
    readings = [r for n, g in enumerate(truth) for r in shown(40 * n, 40 * n + 40, 5 + 40 * n, g)]
    for index in range(3, len(readings), 5):
        misread = chance.choice(
            [
                {"goals": (chance.randrange(10), readings[index].goals[1])},
                {"clock": chance.randrange(6000)},
                {"goals": None, "clock": None},
            ]
        )
        readings[index] = replace(readings[index], **misread)
    told = history(readings, 40 * len(truth))
    assert scores(told) == truth
    assert [s.start for s in told.scores] == pytest.approx(range(0, 40 * len(truth), 40), abs=4)


@given(
    st.lists(st.tuples(st.integers(0, 60), st.integers(2, 60), st.integers(0, 7500)), max_size=8)
)
def test_periods_never_overlap_or_go_back(pieces):
    readings, time = [], 0
    for away, seconds, clock in pieces:
        readings += shown(time + away, time + away + seconds, clock)
        time += away + seconds
    periods = history(readings, time + 1).periods
    assert all(0 <= period.start < period.end <= time + 1 for period in periods)
    assert all(a.end <= b.start and a.number <= b.number for a, b in pairwise(periods))
