from fractions import Fraction
from math import inf

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tests.media.clips import Played, Recipe, make_clip, number_in
from touchline.classification.classifier import Attribution, Certainty, Clip, Method, Verdict
from touchline.classification.clips import read_clip
from touchline.classification.displays.canvas import PAGE, Canvas
from touchline.classification.displays.display import write_display
from touchline.classification.displays.heat import colours, overlaid
from touchline.classification.displays.moments import Moments
from touchline.classification.displays.strip import Strip, timecode
from touchline.classification.displays.titles import Titles, titles_for
from touchline.errors import CancelledError, InvalidArgumentError
from touchline.media.pictures import Size
from touchline.media.source import FileSource
from touchline.timeline import Span
from touchline.work import ignore_progress

VERDICT = Verdict({"goal": 0.7, "corner": 0.299, "injury": 0.001}, Certainty.SURE)
PANEL = 108


def attribution(frames=8, label="goal"):
    """Heat in the bottom right corner, which grows from none."""
    weights = np.linspace(0, 1, frames, dtype=np.float32)
    maps = np.zeros((frames, 14, 14), np.float32)
    maps[:, 10:, 10:] = weights[:, None, None]
    return Attribution(label, Method.FOCUSED, maps, weights)


def explain(source, path, span=None, progress=ignore_progress):
    clip = read_clip(source, 8, span)
    write_display(path, source, span, clip, VERDICT, attribution(), progress)
    return path


def play(path):
    with av.open(path) as container:
        frames = [*container.decode(video=0)]
    pictures = [frame.to_ndarray(format="rgb24", threads=1) for frame in frames]
    return Played(pictures, np.array([frame.time for frame in frames]), sound=None)


def video(folder, **recipe):
    return make_clip(folder / "clip.mp4", Recipe(sound_codec=None, **recipe))


def still(folder, size):
    Image.new("RGB", size, "green").save(folder / "still.png")
    return FileSource(folder / "still.png", "still.png")


def test_the_video_plays_each_frame_of_the_span_under_its_heat(tmp_path):
    source = video(tmp_path, frames=45, rate=Fraction(30))
    played = play(explain(source, tmp_path / "out.mp4", Span(1, inf)))
    pictures = [picture[:-PANEL] for picture in played.pictures]

    assert pictures[0].shape == (360, 640, 3)
    assert [number_in(picture) for picture in pictures] == [*range(30, 45)]
    assert np.diff(played.times) == pytest.approx(1 / 30)
    assert np.ptp(pictures[0][340, 600]) < 6
    assert pictures[-1][340, 600, 0] > 200
    assert np.abs(pictures[-1][340, 360] - pictures[0][340, 360].astype(int)).max() < 6


@pytest.mark.parametrize(
    ("recipe", "shape"),
    [
        ({"rotation": 90}, (640, 360)),
        ({"pixel_shape": Fraction(2)}, (180, 640)),
        ({"size": (1920, 1080)}, (720 - PANEL, 1088)),
        ({"size": (1080, 1920)}, (1280 - PANEL, 658)),
    ],
)
def test_the_video_keeps_the_clips_shape_within_720p(tmp_path, recipe, shape):
    played = play(explain(video(tmp_path, frames=3, **recipe), tmp_path / "out.mp4"))
    assert played.pictures[0][:-PANEL].shape[:2] == shape
    assert [number_in(picture[:-PANEL]) for picture in played.pictures] == [0, 1, 2]


def test_a_long_clip_shows_only_the_frames_that_were_seen(tmp_path):
    source = video(tmp_path, frames=160, rate=Fraction(1))
    played = play(explain(source, tmp_path / "out.mp4"))
    numbers = [number_in(picture[:-PANEL]) for picture in played.pictures]
    assert [*dict.fromkeys(numbers)] == [*range(9, 160, 20)]
    assert played.times[-1] < 5


@pytest.mark.parametrize("size", [(301, 533), (1, 1), (3000, 2), (2, 3000)])
def test_a_still_of_any_shape_gives_a_few_seconds_and_a_sheet(tmp_path, size):
    source = still(tmp_path, size)
    assert play(explain(source, tmp_path / "out.mp4")).times[-1] == pytest.approx(2.9)
    with Image.open(explain(source, tmp_path / "out.PNG")) as sheet:
        assert sheet.width <= 1700
        assert sheet.height <= 1100


def test_the_sheet_shows_a_repeated_frame_once(tmp_path):
    path = explain(video(tmp_path, frames=2, first_number=5), tmp_path / "out.png")
    sheet = np.asarray(Image.open(path))
    tiles = np.array_split(sheet[196:-50, 32:-32], 2, axis=1)
    assert [number_in(tile) for tile in tiles] == [5, 6]


def test_the_arrays_load_without_pickles(tmp_path):
    with np.load(explain(video(tmp_path, frames=8), tmp_path / "out.NPZ")) as saved:
        assert np.array_equal(saved["maps"], attribution().maps)
        assert np.array_equal(saved["frame_weights"], attribution().frame_weights)
        assert saved["times"] == pytest.approx(np.arange(8) / 25)
        assert (saved["label"], saved["method"]) == ("goal", "focused")


def test_another_suffix_is_refused(tmp_path):
    with pytest.raises(InvalidArgumentError, match=r"\.mp4, \.png or \.npz"):
        explain(still(tmp_path, (8, 8)), tmp_path / "out.gif")


def test_a_cancelled_video_leaves_nothing(tmp_path):
    def cancel(stage, done):
        if done > 0.5:
            raise CancelledError("Stopped.")

    with pytest.raises(CancelledError):
        explain(video(tmp_path, frames=8), tmp_path / "out.mp4", progress=cancel)
    assert not (tmp_path / "out.mp4").exists()


def test_maps_fade_between_frames_and_hold_at_the_ends():
    moments = Moments.of(Clip(None, (1.0, 1.0, 3.0)), attribution(3))
    assert moments.times == [1, 3]
    heat = [moments.map_at(time).max() for time in (0, 1, 2, 3, 9)]
    assert heat == [0.5, 0.5, 0.75, 1, 1]


def test_the_strip_rises_with_the_weights_and_its_playhead_moves():
    strip = Strip(Moments.of(Clip(None, (10.0, 20.0)), attribution(2)), Span(10, 20), Size(101, 50))
    heights = (strip.picture != strip.picture[0, 50]).any(axis=2).sum(axis=0)
    assert heights[10] < heights[50] < heights[90]
    assert strip.with_playhead(12.5)[0, :, 0].argmax() == pytest.approx(25, abs=1)


def test_more_heat_is_lighter_and_stands_out_on_grass():
    ramp = np.linspace(0, 1, 16, dtype=np.float32)[None]
    assert (np.diff(colours(ramp) @ [0.2126, 0.7152, 0.0722]) > 0).all()
    on_grass = overlaid(np.full((1, 16, 3), (70, 130, 50), np.uint8), ramp)[0].astype(int)
    assert (on_grass[3:, 0] - on_grass[0, 0] > 30).all()


def test_titles_name_the_explained_label_and_any_doubt():
    unsure = Verdict(VERDICT.probabilities, Certainty.UNSURE)
    assert titles_for(VERDICT, attribution()) == ("goal", "70%", "")
    titles = titles_for(unsure, attribution(label="injury"))
    assert titles == ("injury", "<1%", "unsure  ·  likeliest is goal, 70%")


@given(st.text() | st.sampled_from(["W" * 5000, "ركلة جزاء " * 9, "שער", "进球", "a\nb\0\ud800"]))
def test_no_label_leaves_its_room(label):
    canvas = Canvas(Size(500, 100))
    Titles(label, "70%", f"likeliest is {label}").draw(canvas, 100, 60, 24, 300)
    inked = np.flatnonzero((canvas.pixels != PAGE).any(axis=(0, 2)))
    assert 96 <= inked[0] < inked[-1] < 404  # an accent may overhang its letter


def test_a_time_that_rounds_up_carries_into_the_minutes():
    assert timecode(59.97, Span(0, 90)) == "1:00.0"
    assert timecode(0.04, Span(0, 1)) == "0:00.04"
