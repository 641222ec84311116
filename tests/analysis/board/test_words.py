"""From lines of text to a board, with no OCR."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from touchline.analysis.board.arrangement import find_board
from touchline.analysis.board.text import Box, Line
from touchline.analysis.board.words import clock_seconds, words_in


def lines(*rows, left=60, top=40, height=16):
    """Rows of text set one under another, with a tab as wide as three letters."""
    result = []
    for row, text in enumerate(rows):
        at, centres = left, []
        for character in text:
            step = 0.8 * height * (3 if character == "\t" else 1)
            centres.append(at + step / 2)
            at += step
        y = top + 1.6 * height * row
        result.append(Line(text, Box(left, y, at, y + height), tuple(centres)))
    return result


def told(found):
    board = find_board(words_in(found))
    return board and (
        " v ".join(team.text for team in board.teams),
        f"{board.home.text}-{board.away.text}",
        board.clock and clock_seconds(board.clock.text),
    )


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["12:34 CHE O O MIL"], ("CHE v MIL", "0-0", 754)),
        (["12:34 USA I-O ARG"], ("USA v ARG", "1-0", 754)),
        (["U5A 0-1 ARG 3O:59"], ("USA v ARG", "0-1", 1859)),
        (["65:26 POR21CHL"], ("POR v CHL", "2-1", 3926)),
        (["74:18 PLZ 114 BAY"], ("PLZ v BAY", "1-4", 4458)),
        (["22:24 LIV 1 0 BEN (4-1)"], ("LIV v BEN", "1-0", 1344)),
        (["22:24 LIV 1 0 BEN AGG 4-1"], ("LIV v BEN", "1-0", 1344)),
        (["118:02 S04 2:2 M05"], ("S04 v M05", "2-2", 7082)),
        (["FC BAYERN 1-0 Benfica", "2058"], ("FC BAYERN v BENFICA", "1-0", 1258)),
        (["上海 1-0 河南", "\t18:53"], ("上海 v 河南", "1-0", 1133)),
        (["1\tEX HURA VS LA CARRÉ\t2"], ("EX HURA v LA CARRÉ", "1-2", None)),
        (["0-0\t35:03"], ("", "0-0", 2103)),
        (["PLAY HAS NO LIMITS", "PS5\tPS5"], None),
        (["sky sport 1\t20:45"], None),
        (["1 0"], None),
    ],
)
def test_awkward_boards(rows, expected):
    assert told(lines(*rows)) == expected


def test_the_signs_beside_a_clock_are_not_scores():
    board = find_board(words_in(lines("EST 1 0 PAT 2T 45:00 +3", "\t\t\t\t1:12")))
    words = board.home, board.away, board.half, board.clock, board.added_clock, board.added_time
    assert [word.text for word in words] == ["1", "0", "2", "45:00", "1:12", "+3"]


ARRANGEMENTS = [
    ["{clock}\t{home} {h}{dash}{a} {away}"],
    ["{home}\t{h}{dash}{a}\t{away}\t{clock}"],
    ["{home} {h}{dash}{a} {away}", "\t{clock}"],
    ["{clock}\t{home}\t{away} {h}{dash}{a}"],
    ["{home} {h}\t{away} {a}\t{clock}"],
    ["{home} {h}\t{clock}\t{a} {away}"],
    ["{home} {h}\t{clock}", "{away} {a}"],
]
codes = st.sampled_from(["ARS", "LIV", "INT", "SCO", "BOL", "S04", "B04", "OLY", "IOS"])


@given(
    st.sampled_from(ARRANGEMENTS),
    st.sampled_from(["-", " - ", ":", " ", " | "]),
    st.tuples(codes, codes, st.integers(0, 9), st.integers(0, 9), st.integers(0, 125 * 60)),
    st.tuples(st.integers(0, 900), st.integers(0, 600), st.integers(8, 40)),
    st.randoms(),
)
def test_any_arrangement_is_read_wherever_it_stands(arrangement, dash, facts, place, chance):
    home, away, h, a, seconds = facts
    assume(home != away)
    clock = "{:02}:{:02}".format(*divmod(seconds, 60))
    rows = [
        row.format(home=home, away=away, h=h, a=a, dash=dash, clock=clock) for row in arrangement
    ]
    left, top, height = place
    found = lines(*rows, left=left, top=top, height=height)
    found += lines("ESPN 2", "BET 365", left=left + 60 * height, top=top, height=height)
    chance.shuffle(found)
    assert told(found) == (f"{home} v {away}", f"{h}-{a}", seconds)


@given(st.lists(st.text("0123 :-+()OIlSBTv.\tº½中", max_size=16), max_size=3))
def test_any_text_gives_a_board_with_whole_numbers_or_none(rows):
    if board := find_board(words_in(lines(*rows))):
        assert min(int(board.home.text), int(board.away.text)) >= 0
