from itertools import pairwise

import numpy as np
import pytest

from touchline.demo.board import Board
from touchline.demo.crowd import crowd_noise
from touchline.demo.director import write_script
from touchline.demo.play import GOAL_LINE, direction, simulate
from touchline.demo.plot import AWAY, HOME, Attack, NewPeriod, Plot
from touchline.demo.script import FRAME_RATE
from touchline.demo.truth import truth_of
from touchline.timeline import Camera, Kind, MatchTime, Transition

SEEDS = range(12)


def script_for(seed=0, plot=None, *, wipes=True, director=True):
    return write_script(plot or Plot(), seed, wipes=wipes, director=director)


def truth_for(seed=0, plot=None, board=None, **options):
    return truth_of(script_for(seed, plot, **options), board or Board())


@pytest.mark.parametrize("seed", SEEDS)
def test_shots_tile_the_video_and_meet_in_the_middle_of_transitions(seed):
    truth = truth_for(seed)

    assert 90 <= truth.duration <= 120
    assert (truth.shots[0].start, truth.shots[-1].end) == (0, truth.duration)
    assert all(before.end == after.start for before, after in pairwise(truth.shots))
    for kind, spans in [(Transition.WIPE, truth.wipes), (Transition.DISSOLVE, truth.dissolves)]:
        starts = [shot.start for shot in truth.shots if shot.entered_by is kind]
        assert starts == pytest.approx([span.middle for span in spans])


def test_each_incident_is_seen_live_and_replayed_between_wipes():
    truth = truth_for()

    assert [event.label for event in truth.events] == ["shot", "goal"]
    edges = [edge for replay in truth.replays for edge in (replay.start, replay.end)]
    assert edges == pytest.approx([wipe.middle for wipe in truth.wipes])
    for event, replay, angles in zip(truth.events, truth.replays, [1, 2], strict=True):
        (live,) = (shot for shot in truth.shots if shot.overlap(event.action))
        assert (live.camera, live.replay) == (Camera.WIDE, False)
        assert replay.action.holds(event.time)
        assert [shot.replay for shot in truth.shots if shot.overlap(replay)] == [True] * angles


def test_without_wipes_replays_start_and_end_on_dissolves():
    truth = truth_for(wipes=False)
    assert (len(truth.wipes), len(truth.dissolves), len(truth.replays)) == (0, 5, 2)


def test_without_a_director_one_shot_holds_the_same_events():
    truth = truth_for(director=False)
    assert (len(truth.shots), truth.replays, truth.wipes) == (1, (), ())
    assert truth.events == truth_for().events


def test_without_incidents_there_is_only_a_harmless_close_up():
    truth = truth_for(plot=Plot(beats=()))
    assert [shot.camera for shot in truth.shots] == [Camera.WIDE, Camera.CLOSE_UP, Camera.WIDE]
    assert (truth.events, truth.replays) == ((), ())


@pytest.mark.parametrize("seed", SEEDS)
def test_the_ball_crosses_the_line_on_cue_and_between_the_posts_only_for_a_goal(seed):
    script = script_for(seed, Plot.varied(seed))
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


def test_a_goal_that_is_taken_back_leaves_the_board_again():
    plot = Plot((Attack(AWAY, Kind.DISALLOWED_GOAL), Attack(AWAY)), score=(2, 0))
    truth = truth_for(plot=plot, board=Board(lag=30, in_reactions=False))
    assert [(s.home, s.away) for s in truth.scores] == [(2, 0), (2, 1), (2, 0), (2, 1)]
    assert [(e.label, e.team) for e in truth.events] == [
        ("disallowed_goal", "ELW"),
        ("goal", "ELW"),
    ]
    assert truth.scores[-1].start == pytest.approx(truth.events[-1].time + 30)


def test_the_clock_stops_for_half_time():
    plot = Plot((Attack(HOME), NewPeriod(2), Attack(AWAY)), MatchTime(1, 45 * 60))
    truth = truth_for(plot=plot)
    first, second = truth.periods
    assert [truth.match_time(event.time).minute for event in truth.events] == ["45+1'", "46'"]
    assert truth.match_time((first.end + second.start) / 2) is None
