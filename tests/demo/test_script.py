from itertools import pairwise

import numpy as np
import pytest

from touchline.demo.crowd import crowd_noise
from touchline.demo.play import GOAL_LINE, direction, simulate
from touchline.demo.script import FRAME_RATE, truth_of, write_script
from touchline.timeline import Camera, Transition

SEEDS = range(12)


def script_for(seed=0, *, wipes=True, director=True, incidents=True):
    return write_script(seed, wipes=wipes, director=director, incidents=incidents)


@pytest.mark.parametrize("seed", SEEDS)
def test_shots_tile_the_video_and_meet_in_the_middle_of_transitions(seed):
    truth = truth_of(script_for(seed))

    assert 90 <= truth.duration <= 120
    assert (truth.shots[0].start, truth.shots[-1].end) == (0, truth.duration)
    assert all(before.end == after.start for before, after in pairwise(truth.shots))
    for kind, spans in [(Transition.WIPE, truth.wipes), (Transition.DISSOLVE, truth.dissolves)]:
        starts = [shot.start for shot in truth.shots if shot.entered_by is kind]
        assert starts == pytest.approx([span.middle for span in spans])


def test_each_incident_is_seen_live_and_replayed_between_wipes():
    truth = truth_of(script_for())

    assert [event.label for event in truth.events] == ["shot", "goal"]
    edges = [edge for replay in truth.replays for edge in (replay.start, replay.end)]
    assert edges == pytest.approx([wipe.middle for wipe in truth.wipes])
    for event, replay, angles in zip(truth.events, truth.replays, [1, 2], strict=True):
        (live,) = (shot for shot in truth.shots if shot.overlap(event.action))
        assert (live.camera, live.replay) == (Camera.WIDE, False)
        assert replay.action.holds(event.time)
        assert [shot.replay for shot in truth.shots if shot.overlap(replay)] == [True] * angles


def test_without_wipes_replays_start_and_end_on_dissolves():
    truth = truth_of(script_for(wipes=False))
    assert (len(truth.wipes), len(truth.dissolves), len(truth.replays)) == (0, 5, 2)


def test_without_a_director_one_shot_holds_the_same_events():
    truth = truth_of(script_for(director=False))
    assert (len(truth.shots), truth.replays, truth.wipes) == (1, (), ())
    assert truth.events == truth_of(script_for()).events


def test_without_incidents_there_is_only_a_harmless_close_up():
    truth = truth_of(script_for(incidents=False))
    assert [shot.camera for shot in truth.shots] == [Camera.WIDE, Camera.CLOSE_UP, Camera.WIDE]
    assert (truth.events, truth.replays) == ((), ())


@pytest.mark.parametrize("seed", SEEDS)
def test_the_ball_crosses_the_line_on_cue_and_between_the_posts_only_for_a_goal(seed):
    script = script_for(seed)
    ball = simulate(script, np.random.default_rng(seed)).ball
    for incident in script.incidents:
        x, y, _ = ball[incident.frame]
        assert x == direction(incident.team) * GOAL_LINE
        assert (abs(y) < 3.66) == incident.scored


def test_the_crowd_is_louder_and_brighter_the_more_that_happens():
    script = script_for()
    noise = crowd_noise(script, np.random.default_rng(0))
    sound = np.stack([next(noise)[0] for _ in range(script.frames)])
    moments = [FRAME_RATE, *(incident.frame for incident in script.incidents)]
    quiet_miss_goal = np.stack([sound[frame : frame + FRAME_RATE].ravel() for frame in moments])

    loudness = quiet_miss_goal.std(axis=1)
    brightness = np.diff(quiet_miss_goal).std(axis=1) / loudness
    assert (loudness[1:] > 1.3 * loudness[:-1]).all()
    assert (np.diff(brightness) > 0).all()
    assert np.abs(sound).max() < 1
