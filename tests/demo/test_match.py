"""The drawn pictures bear out the truth that comes with them."""

import av
import numpy as np
import pytest

from touchline.demo.script import FRAME_RATE
from touchline.media.probe import probe
from touchline.media.source import FileSource
from touchline.timeline import Transition

SCORE = np.s_[5:8, 31:39]  # on the scoreboard, at quarter size


def small_pictures(path):
    with av.open(path) as container:
        frames = container.decode(video=0)
        shrink = {"width": 160, "height": 90, "interpolation": "AREA", "threads": 1}
        return np.stack([frame.to_ndarray(format="rgb24", **shrink) for frame in frames])


def difference(one, other):
    return np.abs(one.astype(np.int16) - other).mean()


def frame_at(time):
    return round(time * FRAME_RATE)


@pytest.fixture(scope="module")
def pictures(drawn_match):
    return small_pictures(drawn_match.path)


def test_the_file_is_as_long_as_the_truth_says(drawn_match):
    info = probe(FileSource(drawn_match.path, "match.mp4"))
    assert (info.width, info.height, info.frame_rate, info.has_sound) == (640, 360, 25, True)
    assert info.duration == pytest.approx(drawn_match.truth.duration)


def test_the_picture_jumps_at_cuts_and_nowhere_else_but_in_wipes(drawn_match, pictures):
    truth = drawn_match.truth
    jumps = [
        frame
        for frame in range(1, len(pictures))
        if difference(pictures[frame - 1], pictures[frame]) > 30
        and not any(wipe.padded(0.05).holds(frame / FRAME_RATE) for wipe in truth.wipes)
    ]
    assert jumps == [frame_at(s.start) for s in truth.shots if s.entered_by is Transition.CUT]


def test_every_wipe_hides_its_cut_behind_the_same_logo(drawn_match, pictures):
    first, *others = (frame_at(wipe.middle) for wipe in drawn_match.truth.wipes)
    for middle in others:
        assert difference(pictures[first - 2 : first + 2], pictures[middle - 2 : middle + 2]) < 2


def test_a_dissolve_is_half_of_each_shot_in_its_middle(drawn_match, pictures):
    (span,) = drawn_match.truth.dissolves
    before, middle, after = pictures[[frame_at(t) for t in (span.start, span.middle, span.end)]]
    assert difference(middle, before // 2 + after // 2) < 0.5 * difference(before, after)


def test_replays_show_each_picture_twice(drawn_match, pictures):
    for replay in drawn_match.truth.replays:
        run = pictures[frame_at(replay.start) + 20 :][:41]
        assert difference(run[0:40:2], run[1::2]) < 0.2 * difference(run[1::2], run[2::2])


def test_the_scoreboard_is_only_on_live_shots_and_changes_with_the_goal(drawn_match, pictures):
    shots, goal = drawn_match.truth.shots, drawn_match.truth.events[-1]
    opening = pictures[0][SCORE]
    for shot in shots:
        assert (difference(opening, pictures[frame_at(shot.middle)][SCORE]) < 25) != shot.replay
    assert difference(opening, pictures[frame_at(goal.time)][SCORE]) < 4
    assert difference(opening, pictures[-1][SCORE]) > 4


def test_a_silent_fixed_camera_sees_only_the_players_move(drawn_variant):
    path, _ = drawn_variant(director=False, sound=False, incidents=False)
    pictures = small_pictures(path)

    assert not probe(FileSource(path, path.name)).has_sound
    assert 0.1 < difference(pictures[0], pictures[-1]) < 3
