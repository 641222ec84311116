import numpy as np
import pytest
from scipy.signal import butter, sosfilt

from tests.shorthand import shots
from touchline.analysis import crowd
from touchline.analysis.incidents import find_incidents
from touchline.analysis.reading import Reading
from touchline.analysis.replays import Signs
from touchline.timeline import CURVE_RATE

NOTHING = np.zeros(0, np.float32)


def incidents(script, replayed=None, excitement=NOTHING, motion=None, cheering=()):
    broadcast = shots(script)
    still = np.full(int(broadcast[-1].end * CURVE_RATE), 0.01, np.float32)
    motion = still if motion is None else motion
    signs = [Signs(celebration=float(index in cheering)) for index in range(len(broadcast))]
    return find_incidents(Reading(broadcast, signs, excitement, motion), replayed or {})


def roar(start, seconds, height, of):
    curve = np.zeros(of * CURVE_RATE, np.float32)
    curve[start * CURVE_RATE : (start + seconds) * CURVE_RATE] = height
    return curve


@pytest.mark.parametrize("excitement", [NOTHING, roar(27, 20, 0.9, of=90)], ids=["silent", "loud"])
def test_views_of_the_ground_are_part_of_the_celebration(excitement):
    (goal,) = incidents("W30 |C4 |W4 |M4 |W3 |C5 |W40", excitement=excitement, cheering={3, 5})
    assert goal.time == pytest.approx(26.5, abs=1)
    assert "a celebration" in goal.cues


@pytest.mark.parametrize("excitement", [NOTHING, roar(63, 10, 0.9, of=110)], ids=["silent", "loud"])
def test_a_penalty_from_behind_the_goal_is_found(excitement):
    found = incidents("W30 |C10 |C10 |C10 |M6 |C6 |W38", excitement=excitement, cheering={5})
    assert max(found, key=lambda event: event.score).time == pytest.approx(63, abs=1)


def test_a_weak_stoppage_does_not_hide_an_earlier_roar():
    chance, _ = incidents("W48 |C8 |C8 |W36", excitement=roar(26, 5, 0.95, of=100))
    assert (chance.time, chance.cues) == (pytest.approx(25, abs=0.5), ("a crowd peak",))


def test_a_late_cut_does_not_move_the_moment():
    (goal,) = incidents("W47 |C6 |W37", excitement=roar(37, 14, 0.6, of=90), cheering={1})
    assert goal.time == pytest.approx(36, abs=0.5)


def test_a_paused_recording_is_still_one_camera():
    motion = np.full(300 * CURVE_RATE, 0.01, np.float32)
    motion[100 * CURVE_RATE : 108 * CURVE_RATE] *= 2.5
    assert len(incidents("W40 |W40 |W40 |W40 |W40 |W100", motion=motion)) == 1


def test_more_angles_rank_higher():
    one, three = incidents("W30 |C3 /M6* /W30 |C3 /M6* ~W6* ~M6* /W30", {0: 1, 3: 3})
    assert (one.cues, three.cues) == (("a replay",), ("three replays",))
    assert three.score > one.score


def test_a_long_reaction_counts_but_half_time_does_not():
    assert [e.cues for e in incidents("W30 |C8 |O5 |C8 |W30")] == [("a long reaction",)]
    assert incidents("W30 |C8 |O5 |C8 |O600 |W30") == []


def test_a_silent_fixed_camera_goes_by_movement():
    motion = np.random.default_rng(0).uniform(0.008, 0.012, 300 * CURVE_RATE).astype(np.float32)
    assert incidents("W300", motion=motion) == []
    motion[100 * CURVE_RATE : 108 * CURVE_RATE] *= 2.5
    (event,) = incidents("W300", motion=motion)
    assert event.cues == ("a burst of movement",)
    assert 100 <= event.time <= 108


def broadcast_sound(seconds, roar):
    """Commentary over a crowd, compressed so hard that every second is equally loud."""
    rng, rate = np.random.default_rng(0), crowd.SAMPLE_RATE
    time = np.arange(seconds * rate) / rate

    def noise(band):
        return sosfilt(butter(2, band, "band", fs=rate, output="sos"), rng.normal(size=len(time)))

    words = noise((100, 500)) * (np.sin(2 * np.pi * 2.3 * time) > 0)
    mix = words + noise((500, 2500)) * np.where((time >= roar[0]) & (time < roar[1]), 0.5, 0.06)
    by_second = mix.reshape(seconds, rate)
    return (0.1 * by_second / by_second.std(axis=1, keepdims=True)).ravel().astype(np.float32)


def excitement_of(samples):
    margin = int(crowd.MARGIN_SECONDS * crowd.SAMPLE_RATE)
    return crowd.excitement(crowd.measure_sound(np.pad(samples, margin)))


def test_a_roar_is_heard_although_it_is_no_louder():
    (event,) = incidents("W120", excitement=excitement_of(broadcast_sound(120, roar=(70, 78))))
    assert event.cues == ("a crowd peak",)
    assert event.time == pytest.approx(70, abs=1.5)


def test_a_whistle_is_not_a_roar():
    assert excitement_of(broadcast_sound(120, roar=(70, 71))).max() < 0.3


def test_sound_that_starts_after_silence_is_not_a_roar():
    samples = broadcast_sound(120, roar=(0, 0))
    samples[: 80 * crowd.SAMPLE_RATE] = 0
    assert excitement_of(samples).max() < 0.3
    assert len(excitement_of(samples * 0)) == 0
