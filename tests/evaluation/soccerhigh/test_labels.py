from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.evaluation.soccerhigh.layouts import (
    CLOSE,
    GOAL_AND_REPLAYS,
    LABELS,
    WIDE,
    ending,
    halves_json,
    layout,
)
from tests.shorthand import shots
from touchline.errors import FailedPreconditionError
from touchline.evaluation.soccerhigh.dataset import Inputs, read_split
from touchline.evaluation.soccerhigh.labels import label_timelines
from touchline.timeline import Kind, MatchTime


def timelines(files, inputs=Inputs.CAMERAS, **more):
    folder = layout(files, **more)
    return label_timelines(folder, read_split(folder, "val")[0], inputs)


def with_cameras(annotations):
    return LABELS | {"*/Labels-cameras.json": {"annotations": annotations}}


def test_an_entry_describes_the_shot_that_it_ends():
    first, second = timelines(LABELS | {"halves.json": halves_json()})
    assert list(first.shots) == shots("W30 |W30 |C10 /M6* ~W6* /W48 |W20")
    assert [wipe.middle for wipe in first.wipes] == pytest.approx([70, 82])
    assert [dissolve.middle for dissolve in first.dissolves] == pytest.approx([76])
    assert list(second.shots) == shots("W10 |W140")
    assert (first.match_time(90), second.match_time(90)) == (MatchTime(1, 60), MatchTime(2, 80))


def test_incidents_come_from_the_shots_alone():
    first, _ = timelines(LABELS)
    [replay], [event] = first.replays, first.events
    assert (replay.start, replay.end, event.label) == (70, 82, Kind.INCIDENT)
    assert 50 < event.time < 60
    assert replay.action.holds(event.time)


def test_the_feed_names_the_incident():
    [event] = timelines(LABELS, Inputs.EVENTS_AND_CAMERAS)[0].events
    assert (event.label, event.time) == (Kind.GOAL, 57)


def test_cameras_give_nothing_that_a_viewer_could_not_see():
    link = {"label": "Goal", "half": "1", "position": "3000", "time": "00:03"}
    linked = [
        entry | {"replay": "replay", "link": link} if entry["replay"] != "real-time" else entry
        for entry in GOAL_AND_REPLAYS
    ]
    changed = with_cameras(linked) | {"*/Labels-v2.json": "unreadable"}
    elsewhere = timelines(changed, truth=([], [(1, 9)]), games=("a/b/East 5 - 5 West",))
    assert elsewhere == timelines(LABELS)


def test_play_is_put_back_where_only_replays_are_marked():
    first, _ = timelines(
        with_cameras([ending(80, CLOSE, "logo"), ending(88, CLOSE, "logo", "replay")])
    )
    assert list(first.shots) == shots("W30 |W74 |C6 /C8* /W12")


def test_labels_need_an_offset():
    with pytest.raises(FailedPreconditionError, match=r"add SoccerNet's video\.ini"):
        timelines({"*/Labels-cameras.json": {"annotations": []}})


entries = st.builds(
    ending,
    st.sampled_from([0, 0.1, 20, 99.9, 100]) | st.floats(-5, 200),
    st.sampled_from([WIDE, CLOSE, "Public", ""]),
    st.sampled_from(["abrupt", "logo", "smooth", "other", ""]),
    st.sampled_from(["real-time", "replay", "other"]),
)


@settings(max_examples=60)
@given(st.lists(entries, max_size=12))
def test_shots_tile_whatever_the_labels_hold(annotations):
    first, _ = timelines(with_cameras(annotations))
    assert (first.shots[0].start, first.shots[-1].end) == (0, first.duration)
    assert all(a.end == b.start for a, b in pairwise(first.shots))
    assert all(shot.duration > 0 for shot in first.shots)
    changes = sorted(first.wipes + first.dissolves, key=lambda span: span.start)
    assert all(a.end <= b.start for a, b in pairwise(changes))
    assert timelines(with_cameras(annotations[::-1]))[0] == first
