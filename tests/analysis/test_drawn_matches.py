"""The whole analysis, with real weights, on matches whose truth is exact."""

from itertools import pairwise

import numpy as np
import pytest

from benchmarks.truth import goal_faults
from tests.media.clips import Recipe, make_clip
from touchline.analysis import scan
from touchline.analysis.pipeline import analyze
from touchline.demo.board import Board, ClockSide, Layout
from touchline.demo.plot import AWAY, Attack, Plot
from touchline.errors import CancelledError
from touchline.media.source import FileSource
from touchline.timeline import Camera, Kind, MatchTime
from touchline.work import ThreadExecutor


def assert_same_broadcast(found, truth):
    assert [(s.entered_by, s.replay) for s in found.shots] == [
        (s.entered_by, s.replay) for s in truth.shots
    ]
    assert [s.start for s in found.shots] == pytest.approx([s.start for s in truth.shots], abs=0.1)
    assert [e.time for e in found.events] == pytest.approx([e.time for e in truth.events], abs=3)
    near_miss, goal = found.events
    assert goal.score > near_miss.score
    assert goal_faults(found, truth) == []
    assert [replay.action for replay in found.replays] == [near_miss.action, goal.action]


def test_a_broadcast(drawn_match, timeline_of):
    timeline = timeline_of(drawn_match.path)
    assert_same_broadcast(timeline, drawn_match.truth)
    live = [shot.camera for shot in timeline.shots if not shot.replay]
    assert live == [shot.camera for shot in drawn_match.truth.shots if not shot.replay]
    assert [shot.slow_motion for shot in timeline.shots] == [s.replay for s in timeline.shots]
    assert {"two replays", "a crowd peak"} <= set(timeline.events[1].cues)


def test_a_silent_broadcast_with_no_wipes_and_a_late_scoreboard(drawn_variant, timeline_of):
    board = Board((1, 0), Layout.STACKED, ClockSide.RIGHT, in_reactions=False, lag=30)
    match = drawn_variant(wipes=False, sound=False, board=board)
    timeline = timeline_of(match.path)
    assert_same_broadcast(timeline, match.truth)
    assert timeline.wipes == timeline.crowd == ()


def test_a_goal_that_is_taken_back_in_added_time(drawn_variant, timeline_of):
    plot = Plot((Attack(AWAY, Kind.DISALLOWED_GOAL),), MatchTime(1, 44 * 60 + 50), score=(2, 1))
    board = Board((0.5, 1), separator="", full_names=True, clock_stops=True, in_replays=True)
    match = drawn_variant(plot=plot, board=board)
    timeline = timeline_of(match.path)
    assert [event.label for event in timeline.events] == [Kind.DISALLOWED_GOAL]
    assert goal_faults(timeline, match.truth) == []


def test_one_fixed_camera_goes_by_the_crowd(drawn_variant, timeline_of):
    match = drawn_variant(director=False)
    timeline = timeline_of(match.path)
    assert [shot.camera for shot in timeline.shots] == [Camera.WIDE]
    assert [event.cues for event in timeline.events] == [("a crowd peak",)] * 2
    for event, true in zip(timeline.events, match.truth.events, strict=True):
        assert event.action.holds(true.time)


def test_a_close_up_alone_is_no_incident(drawn_variant, timeline_of):
    timeline = timeline_of(drawn_variant(incidents=False).path)
    assert len(timeline.shots) == 3
    assert timeline.events == timeline.replays == ()


def test_few_frames_are_embedded_and_every_shot_has_one(drawn_match, analysis_of):
    analysis = analysis_of(drawn_match.path)
    times, shots = analysis.embeddings.times, analysis.timeline.shots
    assert len(times) <= 2 * len(shots)
    assert all(any(shot.holds(time) for time in times) for shot in shots)
    assert np.linalg.norm(analysis.embeddings.vectors, axis=1) == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("seconds", [19, 23, 41])  # borders on a cut, in a wipe, in a dissolve
def test_range_borders_change_nothing(seconds, drawn_match, encoder, monkeypatch):
    monkeypatch.setattr(scan, "RANGE_SECONDS", seconds)
    source = FileSource(drawn_match.path, "match.mp4")
    timeline = analyze(source, encoder=encoder, executor=ThreadExecutor()).timeline
    assert_same_broadcast(timeline, drawn_match.truth)


@pytest.mark.parametrize(
    "recipe",
    [
        Recipe(frames=1),
        Recipe(frames=3, sound_codec=None),
        Recipe(frames=1501, size=(64, 36)),
        Recipe(rotation=90),
        Recipe(suffix="ts", clock_start=3600),
        Recipe(sparse_from=100),
    ],
    ids=["one frame", "three frames", "a frame past a range", "turned", "late TS", "variable rate"],
)
def test_shots_tile_any_video(recipe, tmp_path, timeline_of):
    timeline = timeline_of(make_clip(tmp_path / f"clip.{recipe.suffix}", recipe).path)
    assert (timeline.shots[0].start, timeline.shots[-1].end) == (0, timeline.duration)
    assert all(one.start < one.end == other.start for one, other in pairwise(timeline.shots))


@pytest.mark.parametrize("stage", ["scanning", "embedding"])
def test_progress_can_cancel(stage, short_clip, encoder):
    def progress(now, done):
        if now == stage and done > 0:
            raise CancelledError("Stop.")

    source = FileSource(short_clip, "short.mp4")
    with pytest.raises(CancelledError):
        analyze(source, encoder=encoder, executor=ThreadExecutor(), progress=progress)
