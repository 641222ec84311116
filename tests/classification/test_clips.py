from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tests.media.clips import Recipe, make_clip, number_in
from touchline.classification.clips import middles, read_clip
from touchline.errors import InvalidArgumentError
from touchline.media import snapshots
from touchline.media.snapshots import read_picture
from touchline.media.source import FileSource, is_picture, is_picture_name
from touchline.timeline import Span

RED, BLUE = (255, 0, 0), (0, 0, 255)


def numbers(clip):
    return [number_in(picture) for picture in clip.pictures]


def saved(path, image, **options):
    image.save(path, **options)
    return FileSource(path, path.name)


def red_over_blue():
    return Image.fromarray(np.array([[RED] * 60] * 20 + [[BLUE] * 60] * 20, np.uint8))


def test_the_middles_are_those_of_the_papers_golden_clip():
    assert middles(126, 6).tolist() == [10, 31, 52, 73, 94, 115]


@given(st.integers(1, 10**6), st.integers(1, 64))
def test_middles_rise_within_the_clip_and_repeat_only_in_a_short_one(count, frames):
    chosen = middles(count, frames).tolist()
    assert chosen == sorted(chosen)
    assert (len(chosen), len(set(chosen))) == (frames, min(count, frames))
    assert 0 <= chosen[0] <= chosen[-1] < count


@pytest.mark.parametrize(
    "recipe",
    [
        Recipe(frames=126),
        Recipe(frames=1),
        Recipe(frames=7),
        Recipe(frames=126, rotation=90),
        Recipe(frames=126, size=(108, 192)),
        Recipe(frames=126, sparse_from=40),
        Recipe(frames=126, suffix="ts", clock_start=900),
        Recipe(frames=126, suffix="mkv", rate=Fraction(30000, 1001)),
        Recipe(frames=1500, rate=Fraction(2), sound_codec=None),
    ],
    ids=["plain", "one", "short", "rotated", "portrait", "variable", "ts", "ntsc", "long"],
)
def test_a_video_gives_the_middle_frames_upright(recipe, tmp_path):
    clip = read_clip(make_clip(tmp_path / f"clip.{recipe.suffix}", recipe), 30)
    wanted = [recipe.kept[index] for index in middles(len(recipe.kept), 30)]
    assert clip.pictures.shape == (30, 224, 224, 3)
    assert numbers(clip) == wanted
    assert clip.times == pytest.approx([float(n / recipe.rate) for n in wanted], abs=2e-3)


def test_a_span_is_sampled_as_if_it_were_the_file(tmp_path):
    source = make_clip(tmp_path / "clip.mp4", Recipe(frames=200))
    assert numbers(read_clip(source, 5, Span(2, 4))) == [54, 64, 74, 84, 94]
    assert numbers(read_clip(source, 2, Span(7.2, 60))) == [184, 194]
    assert numbers(read_clip(source, 2, Span(1.01, 1.02))) == [25, 25]
    for span in (Span(8, 9), Span(3, 3), Span(4, 2), Span(float("nan"), 2)):
        with pytest.raises(InvalidArgumentError, match="within its 8 s"):
            read_clip(source, 5, span)
    with pytest.raises(InvalidArgumentError, match="nothing from 9 s on;"):
        read_clip(source, 5, Span(9, np.inf))
    assert not is_picture(source)


@pytest.mark.parametrize("name", ["a.jpg", "a.PNG", "a.webp", "a.gif", "a.bmp", "a.tif", "a.jfif"])
def test_a_still_is_repeated(name, tmp_path):
    misnamed = FileSource(saved(tmp_path / name, red_over_blue()).path, "download.mp4")
    assert is_picture_name(name)
    assert is_picture(misnamed)
    clip = read_clip(misnamed, 3)
    assert clip.times == (0, 0, 0)
    assert clip.pictures[:, [10, -10], 100] == pytest.approx(np.array([[RED, BLUE]] * 3), abs=8)


def test_a_gif_is_a_video(tmp_path):
    first, *rest = (Image.new("L", (32, 32), level) for level in (0, 100, 200))
    source = saved(tmp_path / "a.gif", first, save_all=True, append_images=rest, duration=200)
    assert read_clip(source, 3).pictures[:, 0, 0, 0].tolist() == [0, 100, 200]


@pytest.mark.parametrize("name", ["a.png", "a.webp"])
def test_an_animation_is_never_taken_for_its_first_frame(name, tmp_path):
    first, *rest = (Image.new("L", (32, 32), level) for level in (0, 100, 200))
    with pytest.raises(InvalidArgumentError, match=r"is an animated .* GIF or MP4"):
        read_clip(saved(tmp_path / name, first, save_all=True, append_images=rest), 3)


def test_a_photograph_is_turned_upright(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    picture = read_picture(saved(tmp_path / "a.jpg", red_over_blue(), exif=exif))
    assert picture.shape == (60, 40, 3)
    assert picture[30, [2, -2]] == pytest.approx(np.array([BLUE, RED]), abs=8)


@pytest.mark.parametrize(
    ("name", "kind", "white"),
    [("a.png", "<u2", 0xFFFF), ("a.tif", ">u2", 0xFFFF), ("a.tif", "i4", 1e6), ("a.tif", "f4", 1)],
)
def test_deep_grey_keeps_its_levels(name, kind, white, tmp_path):
    grey = Image.fromarray((np.array([[0, 0.2, 1]]) * white).astype(kind))
    assert read_picture(saved(tmp_path / name, grey))[0, :, 0].tolist() == [0, 51, 255]


def test_bad_pictures_are_refused_by_name(tmp_path, monkeypatch):
    source = saved(tmp_path / "a.png", Image.effect_noise((200, 200), 50))
    source.path.write_bytes(source.path.read_bytes()[:500])
    with pytest.raises(InvalidArgumentError, match=r"a\.png is damaged"):
        read_clip(source, 3)
    monkeypatch.setattr(snapshots, "MAX_MEGAPIXELS", 0.01)
    with pytest.raises(InvalidArgumentError, match="scale it down"):
        read_clip(source, 3)
    source.path.write_text("no picture")
    with pytest.raises(InvalidArgumentError, match=r"a\.png is not a readable picture"):
        read_clip(source, 3)
    source.path.write_bytes(b"\0\0\0\x18ftypheic" + bytes(12))
    with pytest.raises(InvalidArgumentError, match="is a HEIC picture"):
        read_clip(source, 3)
