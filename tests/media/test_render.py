import random
import tracemalloc
from fractions import Fraction
from itertools import groupby

import av
import numpy as np
import pytest

from tests.media.clips import CLICK_EVERY, PATCH_COLOUR, Recipe, click_times, number_in, play
from touchline.errors import InvalidArgumentError
from touchline.media.render import render_reel
from touchline.media.source import FileSource
from touchline.media.writer import SAMPLE_RATE
from touchline.timeline import Segment

NTSC = Fraction(30000, 1001)


@pytest.fixture
def reel(tmp_path):
    return tmp_path / "reel.mp4"


def assert_clicks_meet_their_frames(played):
    heard = click_times(played.sound, SAMPLE_RATE)
    numbers = played.numbers
    # A click on a segment's first frame is under the fade, so only the others must be heard.
    due = [
        played.times[index]
        for index in range(1, len(numbers))
        if numbers[index] % CLICK_EVERY == 0 and numbers[index - 1] == numbers[index] - 1
    ]
    assert due
    assert max(np.abs(heard - time).min() for time in due) < 0.003


@pytest.mark.parametrize(
    "recipe",
    [
        pytest.param(Recipe(), id="25"),
        pytest.param(Recipe(rate=NTSC, sample_rate=44_100), id="29.97 at 44.1 kHz"),
        pytest.param(Recipe(rate=Fraction(50), frames=500), id="50"),
        pytest.param(Recipe("ts", clock_start=3600, sound_codec="mp2"), id="late TS"),
    ],
)
def test_forty_segments_hold_their_exact_frames_and_never_drift(clip, reel, recipe):
    draw = random.Random(1)
    starts = [draw.randrange(70) / 10 + 0.0125 for _ in range(40)]
    segments = [Segment(start, start + draw.randrange(4, 9) / 10) for start in starts]

    render_reel([clip(recipe)], segments, reel)

    played = play(reel)
    expected = [n for s in segments for n in recipe.numbers_between(s.start, s.end)]
    assert played.numbers == expected
    assert played.times == pytest.approx(np.arange(len(expected)) / float(recipe.rate))
    assert len(played.sound) == pytest.approx(len(expected) / recipe.rate * SAMPLE_RATE, abs=1024)
    assert_clicks_meet_their_frames(played)


@pytest.mark.parametrize("suffix", ["mp4", "mkv"])
def test_a_segment_on_frame_times_takes_its_first_frame_and_not_the_one_at_its_end(
    clip, reel, suffix
):
    ranges = [range(7), range(24, 26), range(49, 50), range(101, 133), range(241, 250)]
    segments = [Segment(float(r.start / NTSC), float(r.stop / NTSC)) for r in ranges]
    render_reel([clip(Recipe(suffix, rate=NTSC))], segments, reel)
    assert play(reel).numbers == [number for numbers in ranges for number in numbers]


def test_a_segment_that_overhangs_the_video_is_cut_to_it(clip, reel):
    render_reel([clip(Recipe())], [Segment(-1, 0.2), Segment(9.8, 12)], reel)
    assert play(reel).numbers == [*range(5), *range(245, 250)]


def test_the_file_is_what_browsers_and_platforms_expect_whatever_its_name(clip, tmp_path):
    output = tmp_path / "city 2:1 united.part"
    odd = Recipe(frames=25, size=(193, 109), pixel_format="yuv444p10le")
    render_reel([clip(odd)], [Segment(0, 1)], output)

    data = output.read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    with av.open(output) as container:
        video, audio = (stream.codec_context for stream in container.streams)
        assert (video.name, video.pix_fmt, video.profile) == ("h264", "yuv420p", "High")
        assert (video.width, video.height) == (192, 108)
        tags = video.colorspace, video.color_primaries, video.color_trc, video.color_range
        assert tags == (1, 1, 1, 1)  # BT.709 throughout, in limited range
        assert (audio.name, audio.sample_rate, audio.layout.name) == ("aac", 48_000, "stereo")


@pytest.mark.parametrize(
    ("recipe", "shape"),
    [
        pytest.param(Recipe(frames=25), (108, 192), id="plain"),
        pytest.param(Recipe(frames=25, pixel_format="yuvj420p"), (108, 192), id="full range"),
        pytest.param(Recipe(frames=25, size=(108, 192), rotation=90), (108, 192), id="90"),
        pytest.param(Recipe(frames=25, x264="tff=1"), (108, 192), id="interlaced"),
        pytest.param(Recipe(frames=25, rotation=180), (108, 192), id="180"),
        pytest.param(Recipe(frames=25, size=(108, 192), rotation=270), (108, 192), id="270"),
        pytest.param(Recipe(frames=25, pixel_shape=Fraction(4, 3)), (108, 256), id="anamorphic"),
    ],
)
def test_pictures_come_out_upright_in_shape_and_in_colour(clip, reel, recipe, shape):
    render_reel([clip(recipe)], [Segment(0.2, 0.6)], reel)

    played = play(reel)
    assert played.numbers == list(range(5, 15))
    assert played.pictures[0].shape[:2] == shape
    assert played.pictures[0][80, 40] == pytest.approx(np.array(PATCH_COLOUR), abs=5)
    with av.open(reel) as container:
        assert next(container.decode(video=0)).rotation == 0
        assert container.streams.video[0].sample_aspect_ratio == 1


def test_parts_that_differ_are_boxed_to_the_main_one_and_lose_no_frames(clip, reel):
    square = Recipe(rate=Fraction(50), frames=100, size=(96, 96), first_number=1000)
    segments = [Segment(1, 3, part=0), Segment(0.5, 1.5, part=1), Segment(5, 6, part=0)]

    render_reel([clip(Recipe()), clip(square)], segments, reel)

    played = play(reel)
    assert len(played.pictures) == 200
    assert played.numbers[:100] == np.repeat(range(25, 75), 2).tolist()
    assert played.numbers[150:] == np.repeat(range(125, 150), 2).tolist()
    boxed = played.pictures[100:150]
    assert [number_in(picture[:, 42:150]) for picture in boxed] == list(range(1025, 1075))
    assert boxed[0][:, :38].max() < 10
    assert_clicks_meet_their_frames(played)


def test_a_change_of_size_in_mid_stream_comes_out_at_one_size(clip, reel):
    before = Recipe("ts", frames=50, clock_start=10, sound_codec=None)
    after = Recipe("ts", 50, size=(320, 180), clock_start=12, first_number=50, sound_codec=None)
    path = reel.with_name("joined.ts")
    path.write_bytes(clip(before).path.read_bytes() + clip(after).path.read_bytes())

    render_reel([FileSource(path, path.name)], [Segment(1, 3)], reel)

    played = play(reel)
    assert played.numbers == list(range(25, 75))
    assert len({picture.shape for picture in played.pictures}) == 1


def test_a_variable_rate_keeps_real_time(clip, reel):
    recipe = Recipe(rate=Fraction(50), frames=400, sparse_from=200)
    render_reel([clip(recipe)], [Segment(3.5, 5), Segment(6.05, 7)], reel)

    played = play(reel)
    shown = [number for number, _ in groupby(played.numbers)]
    assert shown == recipe.numbers_between(3.5, 5) + recipe.numbers_between(6.05, 7)
    assert len(played.pictures) / 50 == pytest.approx(2.45, abs=0.02)
    assert played.numbers.index(230) / 50 == pytest.approx(1.1)
    assert np.abs(click_times(played.sound, SAMPLE_RATE) - 1.1).min() < 0.003


def test_a_silent_source_gets_a_silent_track(clip, reel):
    render_reel([clip(Recipe(sound_codec=None))], [Segment(1, 4)], reel)
    sound = play(reel).sound
    assert len(sound) == pytest.approx(3 * SAMPLE_RATE, abs=1024)
    assert not sound.any()


def test_joins_do_not_click(clip, reel):
    # At this rate the cuts fall all over the tone's cycle, so bare joins would jump by up to 1.
    segments = [Segment(start, start + 0.3) for start in (1.0, 2.03, 3.07, 4.1, 5.13, 6.17)]
    render_reel([clip(Recipe(rate=NTSC, tone=True))], segments, reel)
    sound = play(reel).sound
    assert np.abs(sound).max() > 0.3
    assert np.abs(np.diff(sound)).max() < 0.03


def test_sound_is_not_held_in_memory(clip, reel):
    minute = clip(Recipe(frames=600, rate=Fraction(10), size=(48, 32)))
    tracemalloc.start()
    try:
        render_reel([minute], [Segment(0, 60)], reel)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 60 * SAMPLE_RATE * 2 * 4 / 10


def test_progress_rises_to_one(clip, reel):
    reports = []
    segments = [Segment(0, 1), Segment(5, 6)]
    render_reel([clip(Recipe())], segments, reel, progress=lambda *report: reports.append(report))

    stages, shares = zip(*reports, strict=True)
    assert set(stages) == {"rendering"}
    assert list(shares) == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    assert np.diff(shares).max() < 0.05


@pytest.mark.parametrize("stop_at", [0.5, 1.0])
def test_cancelling_leaves_no_file(clip, reel, stop_at):
    def cancel(stage, done):
        if done >= stop_at:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        render_reel([clip(Recipe())], [Segment(0, 8)], reel, progress=cancel)
    assert not list(reel.parent.iterdir())


@pytest.mark.parametrize(
    ("segments", "complaint"),
    [
        ([], "no segments"),
        ([Segment(0, 1, part=1)], "from part 1"),
        ([Segment(0, 1, part=-1)], "from part -1"),
        ([Segment(0, 4), Segment(20, 21)], "No frame of clip.mp4 starts from 20.00 s"),
    ],
)
def test_segments_that_name_no_pictures_are_refused(clip, reel, segments, complaint):
    with pytest.raises(InvalidArgumentError, match=complaint):
        render_reel([clip(Recipe())], segments, reel)
    assert not reel.exists()
