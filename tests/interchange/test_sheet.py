import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from touchline.errors import InvalidArgumentError
from touchline.interchange.feeds import read_feed
from touchline.timeline import Kind, MatchTime


def sheet(text):
    return read_feed([("events.csv", text.encode())])


def times(header, *cells):
    rows = "".join(f"{cell},shot\n" for cell in cells)
    return [(e.time.period, e.time.seconds) for e in sheet(f"{header},event\n{rows}").events]


ROWS = [
    ["12'", "Goal", "Arsenal", "Saka"],
    ["45+2", "penalty scored", "Atlético", "Griezmann, A."],
    ["1:07:13", "2nd yellow", "Atlético", "Giménez"],
]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    delimiter=st.sampled_from(",;\t|"),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    header=st.sampled_from(["time event team player", "MINUTE Type Club Scorer"]),
    order=st.permutations(range(4)),
    above=st.sampled_from([[], [["Match report; final"], []]]),
    below=st.sampled_from([[], [["", "", "", ""], ["Total", "3"]], [["Typed by the club"]]]),
    mark=st.sampled_from(["", "\ufeff"]),
)
def test_however_it_is_saved(delimiter, ending, header, order, above, below, mark):
    text = io.StringIO()
    table = [[row[column] for column in order] for row in [header.split(), *ROWS]]
    csv.writer(text, delimiter=delimiter, lineterminator=ending).writerows(above + table + below)
    events = sheet(mark + text.getvalue()).events
    assert [(e.time.minute, e.kind, e.team, e.player, e.doubt) for e in events] == [
        ("12'", Kind.GOAL, "Arsenal", "Saka", 60),
        ("45+2'", Kind.PENALTY, "Atlético", "Griezmann, A.", 60),
        ("45+2'", Kind.GOAL, "Atlético", "Griezmann, A.", 60),
        ("68'", Kind.RED_CARD, "Atlético", "Giménez", 1),
    ]


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("time", ["45'+2", "67'", "93'"], [(1, 2760), (2, 1260), (2, 2820)]),
        ("time", ["45+2:13", "90:00+1:05", "12'05"], [(1, 2833), (2, 2765), (1, 725)]),
        ("gameTime", ["1 - 47:13", "2 - 02:13"], [(1, 2833), (2, 133)]),
        ("gameTime", ["2 - 47:13"], [(2, 2833)]),
        ("half,time", ["1,47:13", "2nd,47:13"], [(1, 2833), (2, 133)]),
        ("half,time", ["2H,02:13", "2H,47:13"], [(2, 133), (2, 2833)]),
        ("half,time", ["2,02:13", "2,67:13"], [(2, 133), (2, 1333)]),
        ("half,time", ["1,10:00", "2,01:00", ",05:00"], [(1, 600), (2, 60), (2, 300)]),
        ("period,min,sec", ["1,0,5", "1,3,", "2,46,7.5"], [(1, 5), (1, 180), (2, 67.5)]),
        ("minute,added time", ["45,2", "60,0"], [(1, 2760), (2, 840)]),
        ("seconds", ["75.5"], [(1, 75.5)]),
        ("Time (mm:ss)", ["02:13:00", "67:13:00"], [(1, 133), (2, 1333)]),
        ("time", ["0:02:00", "1:07:00"], [(1, 120), (2, 1320)]),
        ("time", ["HT"], [(2, 0)]),
    ],
)
def test_times(header, cells, expected):
    assert times(header, *cells) == expected


@pytest.mark.parametrize(
    ("text", "period"),
    [
        ("10:00,shot\n47:13,goal\n45+4,foul", 1),
        ("10:00,shot\n47:13,goal\n45:10,foul\n70:00,shot", 1),
        ("10:00,shot\n47:13,goal\n,half-time\n70:00,shot", 1),
        ("10:00,shot\n45+3,Half time\n47:13,goal", 2),
        ("70:00,shot\n47:13,goal\nHT\n10:00,shot", 2),
        ("First half\n47:13,goal\nSecond half\n70:00,shot", 1),
        ("10:00,shot\n45+6,foul\n47:13,goal", 2),
    ],
)
def test_the_order_of_rows_settles_a_time_in_either_half(text, period):
    (goal,) = (event for event in sheet(f"time,event\n{text}").events if event.kind == Kind.GOAL)
    assert (goal.time.period, goal.otherwise) == (period, None)


def test_otherwise_it_is_left_for_the_video():
    goal = sheet("time,event\n10:00,shot\n47:13,goal\n70:00,shot").events[1]
    assert (goal.time, goal.otherwise) == (MatchTime(2, 133), MatchTime(1, 2833))


def test_own_goals_count_for_the_other_team():
    feed = sheet(
        "Chelsea v Manchester United\nmin,event,team,player\n5,own goal,Chelsea,James\n"
        "9,goal,Man Utd,Shaw (og)\n11,goal,manchester united,Mount (pen)\n20,OG,H,\n"
    )
    assert feed.teams == ("Chelsea", "Man Utd")
    assert [(e.kind, e.team, e.player) for e in feed.events] == [
        ("goal", "Man Utd", "James"),
        ("goal", "Chelsea", "Shaw"),
        ("penalty", "Man Utd", "Mount"),
        ("goal", "Man Utd", "Mount"),
        ("goal", "away", ""),
    ]


def test_other_columns_qualify_the_event():
    feed = sheet(
        "min,event,outcome,notes\n1,shot,goal,\n2,card,red,\n3,goal,,Disallowed for a push\n"
        "4,foul,,stopped a goal\n5,goal,1-0,\n6,foul,goal kick,\n7,goal,saved,"
    )
    kinds = "goal red_card disallowed_goal foul goal foul shot_on_target"
    assert [event.kind for event in feed.events] == kinds.split()


def test_unknown_words_and_shoot_outs_are_reported():
    feed = sheet("time,event\n5',goal\n7',Nutmeg\n8',pass\nPenalty shoot-out\n121',goal\n")
    assert [event.kind for event in feed.events] == [Kind.GOAL, Kind.INCIDENT]
    assert '"Nutmeg"' in feed.warnings[0]
    assert "shoot-out" in feed.warnings[1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("time,event\n5,goal\n\n4x:13,goal", 'row 4: "4x:13" is not a match time'),
        ("time,event\nsoon,goal", 'row 2: "soon" is not a match time'),
        ("time,event\n12:75,goal", 'row 2: "12:75"'),
        ("time,event\n12.5,goal", 'row 2: "12.5"'),
        ("time,event\n754,goal", 'row 2: "754" is past the end of a match'),
        ("time,event\n5,goal\n,goal", 'row 3: the "goal" has no time'),
        ("time,event\n5,goal\n67'", 'row 3: "67\'" has no event'),
        ("half,time,event\n7,5,goal", 'row 2: "7" is not a half'),
        ("half,time,event\n1,90+2,goal", 'row 2: "90\\+2" is not in period 1'),
        ("half,time,event\n1,80,goal", 'row 2: "80" is past the end of period 1'),
        ("min,sec,event\n5,61,goal", 'row 2: "61" is not a second'),
        ("time,event\n5,Saka\n6,Rice", 'row 2: "Saka" is not a kind of event'),
        ('time,event,player\n5,goal,"Saka\n6,goal,Rice', "row 2: .* close its quotes"),
        ("time,event,team\n1,goal,Lyon\n2,goal,Nice\n3,goal,Metz", 'row 4: "Metz" is a third'),
        ("5,goal\n6,foul", "no header row"),
        ("time,event\n", "has no events"),
        ("time,event\n" + "5,foul\n" * 20_001, "over 20,000 events"),
        ("time,event" + "\n" * 2**22, "over 4 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_name_the_row_and_the_value(text, message):
    with pytest.raises(InvalidArgumentError, match=rf"^events\.csv.*{message}"):
        sheet(text)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.lists(st.text("0459:+'-, H.\"goal\n", max_size=7), min_size=4, max_size=4)))
def test_any_cells_give_events_in_the_match_or_an_error(rows):
    try:
        feed = sheet("\n".join(["half,time,sec,event", *(",".join(row) + " goal" for row in rows)]))
    except InvalidArgumentError:
        return
    assert all(1 <= e.time.period <= 4 and 0 <= e.time.seconds <= 4500 for e in feed.events)
