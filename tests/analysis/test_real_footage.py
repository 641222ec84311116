"""Real broadcasts, against their model-labelled truth files."""

import subprocess
import sys

import pytest

from benchmarks.truth import read_truth, score
from tests.summarization.matches import reel_of
from touchline.timeline import Camera, Transition

WITH_AN_INCIDENT = ["city_united_2min", "madrid_barcelona_goal", "usa_argentina_goal"]
OPEN_PLAY = "inter_napoli_open_play"


@pytest.mark.parametrize("name", [*WITH_AN_INCIDENT, OPEN_PLAY])
def test_cuts_replays_and_incidents_are_all_found_and_none_invented(name, footage, timeline_of):
    video = footage / f"continuous/{name}.mp4"
    tallies = score(timeline_of(video), read_truth(video))
    assert [tallies[kind].f1 for kind in ("cuts", "replays", "incidents")] == [1, 1, 1]
    assert tallies["dissolves"].right == tallies["dissolves"].true


@pytest.mark.parametrize("name", WITH_AN_INCIDENT)
def test_a_short_reel_holds_the_live_moment_and_its_build_up(name, footage, timeline_of):
    video = footage / f"continuous/{name}.mp4"
    reel, (moment,) = reel_of([timeline_of(video)], 20), read_truth(video).events
    assert reel.duration <= 20
    assert reel.segments[0].start <= moment - 4
    assert reel.segments[0].end >= moment + 4


@pytest.mark.parametrize(
    ("clip", "named"),
    [
        ("continuous/usa_argentina_goal.mp4", [("goal", "ARG", 37.6)]),
        ("continuous/city_united_2min.mp4", [("shot", "", 40.6)]),
        ("event_clips/penalty/palace_arsenal_penalty.wmv", [("goal", "ARS", 5.2)]),
        ("event_clips/celebration/england_france_after_goal.mp4", []),
    ],
)
def test_what_is_named_is_what_happened(clip, named, footage, timeline_of):
    events = timeline_of(footage / clip).events
    assert [
        (event.label, event.team, pytest.approx(event.time, abs=3)) for event in events
    ] == named


def test_open_play_makes_no_reel(footage, timeline_of):
    reel = reel_of([timeline_of(footage / f"continuous/{OPEN_PLAY}.mp4")], 20)
    assert reel.segments == ()
    assert "Nothing stood out" in reel.note


def test_a_wipe_is_learnt_with_its_whole_extent(footage, timeline_of):
    wipes = timeline_of(footage / "continuous/city_united_2min.mp4").wipes
    edges = [time for wipe in wipes for time in (wipe.start, wipe.end)]
    assert edges == pytest.approx([48.28, 49.48, 68.0, 69.2], abs=0.1)


@pytest.mark.parametrize(
    ("clip", "time"),
    [("action_0/clip_1", 2.24), ("action_1/clip_1", 1.36), ("action_2/clip_1", 2.16)],
)
def test_a_wipe_that_is_shown_once_still_opens_a_replay(clip, time, footage, timeline_of):
    timeline = timeline_of(footage / f"fouls_multiview/{clip}.mp4")
    assert [wipe.holds(time) for wipe in timeline.wipes] == [True]
    assert [replay.start for replay in timeline.replays] == pytest.approx([time], abs=0.2)


def test_single_wide_shots_have_no_cut_or_replay(footage, timeline_of):
    changes = []
    for clip in [*footage.glob("attacks_hd/*.mp4"), *footage.glob("open_play/*.mp4")]:
        shots = timeline_of(clip).shots
        assert {(shot.camera, shot.replay) for shot in shots} == {(Camera.WIDE, False)}, clip.name
        changes += [(clip.stem, shot.entered_by, round(shot.start, 1)) for shot in shots[1:]]
    # This one is edited: a dissolve joins two passages of play.
    assert changes == [("realmadrid_sevilla", Transition.DISSOLVE, 4.3)]


def test_a_stitched_match(footage, timeline_of, tmp_path):
    video = tmp_path / "stitched.mp4"
    options = ["--minutes", "4", "--height", "216", "--seed", "7"]
    stitch = footage.parent / "tools/stitch_match.py"
    subprocess.run([sys.executable, stitch, video, *options], check=True)
    tallies = score(timeline_of(video), read_truth(video))
    assert tallies["cuts"].f1 >= 0.95
    assert tallies["replays"].f1 == tallies["incidents"].f1 == 1
