import random
from dataclasses import replace

import numpy as np
import pytest

from tests.media.clips import Recipe, click_times
from touchline.media.probe import probe
from touchline.media.sound import read_sound
from touchline.media.source import FileSource
from touchline.timeline import Span

RATE = 16_000
CLICKS = np.arange(25) * 0.4
RECIPES = {
    "MP4": Recipe(),
    "44.1 kHz": Recipe(sample_rate=44_100),
    "MKV": Recipe("mkv"),
    "late TS": Recipe("ts", clock_start=3600, sound_codec="mp2"),
    "TS whose clock wraps": Recipe("ts", clock_start=95_440),
    "MXF": Recipe("mxf", codec="mpeg2video", sound_codec="pcm_s24le"),
    "sound starts late": Recipe(sound_start=1.5),
}


@pytest.mark.parametrize("recipe", RECIPES.values(), ids=RECIPES)
def test_any_span_has_its_clicks_where_the_pictures_put_them(clip, recipe):
    source = clip(recipe)
    info = probe(source)
    draw = random.Random(0)
    for _ in range(25):
        start = draw.randrange(-5, 100) / 10 + 0.05
        span = Span(start, start + draw.randrange(1, 30) / 10)

        sound = read_sound(source, info, span, RATE, "mono")

        assert (sound.shape, sound.dtype) == ((1, round(span.duration * RATE)), np.float32)
        due = [time - start for time in CLICKS if span.holds(time) and time >= recipe.sound_start]
        assert click_times(sound[0], RATE) == pytest.approx(due, abs=0.002), span


def test_timestamps_rounded_to_milliseconds_do_not_break_up_a_tone(clip):
    source = clip(Recipe("mkv", tone=True))
    sound = read_sound(source, probe(source), Span(2, 6), 48_000, "stereo")
    assert sound.shape == (2, 4 * 48_000)
    assert np.abs(sound).max() > 0.3
    assert np.abs(np.diff(sound)).max() < 0.01


def test_sound_carries_on_after_its_format_changes(clip, tmp_path):
    first = Recipe("ts", frames=100, clock_start=10, sound_codec="mp2")
    second = replace(first, clock_start=14, sample_rate=32_000)
    path = tmp_path / "joined.ts"
    path.write_bytes(clip(first).path.read_bytes() + clip(second).path.read_bytes())
    source = FileSource(path, path.name)

    sound = read_sound(source, probe(source), Span(3, 7), RATE, "mono")

    assert click_times(sound[0], RATE)[-4:] == pytest.approx([2.6, 3.0, 3.4, 3.8], abs=0.02)


@pytest.mark.parametrize(
    ("recipe", "span"),
    [
        (Recipe(sound_codec=None), Span(1, 3.5)),
        (Recipe(), Span(60, 61)),
        (RECIPES["MXF"], Span(60, 61)),
        (Recipe(), Span(1, 1)),
    ],
)
def test_where_there_is_no_sound_there_is_silence(clip, recipe, span):
    source = clip(recipe)
    sound = read_sound(source, probe(source), span, RATE, "stereo")
    assert sound.shape == (2, span.duration * RATE)
    assert not sound.any()
