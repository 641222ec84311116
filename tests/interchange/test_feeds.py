import json
from collections import Counter

import pytest

from tests.footage import TEST_DATA
from touchline.errors import InvalidArgumentError
from touchline.interchange.feeds import MAX_FEED_BYTES, read_feed
from touchline.timeline import Kind, MatchTime

SAMPLES = TEST_DATA / "benchmarks" / "feeds"


def soccernet(*annotations, **rest):
    return read_feed([("labels.json", json.dumps({"annotations": annotations, **rest}).encode())])


def test_soccernet():
    feed = soccernet(
        {"gameTime": "2 - 01:10", "label": "Clearance", "position": "70363", "team": "home"},
        {"gameTime": "1 - 46:02", "label": "Yellow->red card", "team": "not applicable"},
        {"gameTime": "1 - 00:02", "label": "Juggling", "position": 2000},
        UrlLocal="league/2020-2021/2020-11-03 - 20-00 Schalke 04 2 - 3 1. FC Köln/",
    )
    assert feed.teams == ("Schalke 04", "1. FC Köln")
    assert [(e.time, e.kind, e.team, e.doubt) for e in feed.events] == [
        (MatchTime(2, 70.363), Kind.GOAL_KICK, "home", 0),
        (MatchTime(1, 2762), Kind.RED_CARD, "", 1),
    ]
    assert '"Juggling"' in feed.warnings[0]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"gameTime": "late"}, '`gameTime` is "late"'),
        ({"position": "NaN"}, '`position` is "NaN"'),
        ({"position": [1]}, "`position`"),
        ({"label": None}, "no `label`"),
        ({"change_type": "logo"}, "a camera"),
    ],
)
def test_a_bad_annotation_is_named(change, message):
    good = {"gameTime": "1 - 00:10", "label": "Goal", "position": "10000"}
    with pytest.raises(InvalidArgumentError, match=f"labels.json, annotation 2: .*{message}"):
        soccernet(good, good | change)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ([], "1 to 4 files"),
        ([b" \n"], "is empty"),
        ([b" " * (MAX_FEED_BYTES + 1)], "over 32 MB"),
        ([b"PK\x03\x04"], "a workbook"),
        ([b"time,event,player\n5,goal,Gim\xe9nez"], "not UTF-8 text at line 2"),
        ([b'{\n"annotations": [,]}'], "line 2, column 17"),
        ([b"[" * 100_000], "nested too deeply"),
        ([b'{"rows": []}'], "JSON of no known feed"),
        ([b"<a>" * 100], "too deep"),
        ([b"<Games>\n<Game></Games>"], "line 2: this is not valid XML"),
        ([b'<!DOCTYPE Games [<!ENTITY e "x">]><Games><Game>&e;</Game></Games>'], "DOCTYPE"),
        ([b"<file><ALL_INSTANCES/></file>"], "Sportscode"),
        ([b"<Games><Game/></Games>"], "Opta F7 file as well"),
        ([b"<Games><Game/></Games>", b'[{"lineup": []}]'], "file 1 does not go with file 0"),
        ([b"time,event\n5,goal", b'[{"lineup": []}]'], "give it alone"),
        ([b'{"incidences": {}}'], "cannot be read as Datafactory events"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_are_no_feed(contents, message):
    with pytest.raises(InvalidArgumentError, match=message):
        read_feed([(f"file {index}", content) for index, content in enumerate(contents)])


def test_wyscout_penalties_own_goals_and_shoot_outs():
    def event(number, period, seconds, kind, sub_kind, *tags):
        return {
            "id": number,
            "playerId": 7,
            "teamId": 1,
            "matchPeriod": period,
            "eventSec": seconds,
            "eventName": kind,
            "subEventName": sub_kind,
            "positions": [{"x": 90, "y": 50}, {"x": 100, "y": 50}],
            "tags": [{"id": tag} for tag in tags],
        }

    document = {
        "teams": {n: {"team": {"officialName": name}} for n, name in [(1, "Reds"), (2, "Blues")]},
        "players": {1: [{"player": {"wyId": 7, "firstName": "Ann", "lastName": "Lee"}}], 2: []},
        "events": [
            event(1, "1H", 600.5, 3, 35, 101),
            event(2, "2H", 120, 7, 72, 102),
            event(3, "P", 30, 3, 35, 101),
        ],
    }
    feed = read_feed([("match.json", json.dumps(document).encode())])
    assert [(e.time, e.kind, e.team, e.player) for e in feed.events] == [
        (MatchTime(1, 600.5), Kind.PENALTY, "Reds", "Ann Lee"),
        (MatchTime(1, 600.5), Kind.GOAL, "Reds", "Ann Lee"),
        (MatchTime(2, 120), Kind.GOAL, "Blues", "Ann Lee"),
    ]
    assert feed.teams == ()  # version 2 does not say who is at home
    assert "shoot-out" in feed.warnings[0]


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="no providers' samples in TOUCHLINE_TEST_DATA")
@pytest.mark.parametrize(
    ("pattern", "goals", "last"),
    [
        ("statsbomb_3788741_*", {"Italy": 3}, "79'"),
        ("opta_f[27][4.]*", {"FC København": 1, "FC Nordsjælland": 1}, "48'"),
        ("statsperform*.json", {"Hamburger SV": 2, "Sandhausen": 1}, "90+6'"),
        ("statsperform*.xml", {"Hamburger SV": 2, "Sandhausen": 1}, "90+6'"),
        ("wyscout_events_v2.json", {"Liverpool FC": 3, "Leicester City FC": 2}, "69'"),
        ("wyscout_events_v3.json", {"Juventus FC": 3}, "88'"),
        ("sportec*", {"Sport-Club Freiburg": 2}, "59'"),
        ("datafactory*", {"Team A": 4, "Team B": 2}, "69'"),
        ("*metrica*", {"Team B": 2}, "53'"),
        ("impect*", {"Home Team FC": 5, "Away Team United": 2}, "88'"),
    ],
)
def test_providers_samples(pattern, goals, last):
    feed = read_feed([(path.name, path.read_bytes()) for path in SAMPLES.glob(pattern)])
    scored = [event for event in feed.events if event.kind == Kind.GOAL]
    assert Counter(goal.team for goal in scored) == goals
    assert scored[-1].time.minute == last
