from fractions import Fraction

import av
import pytest
from av.stream import Disposition

from tests.media.clips import Recipe
from touchline.errors import InvalidArgumentError
from touchline.media.probe import probe
from touchline.media.source import FileSource


@pytest.mark.parametrize(
    "recipe",
    [
        Recipe(),
        Recipe(frames=1, sound_codec=None),
        Recipe(frames=500, sound_codec=None),
        Recipe("mkv", rate=Fraction(30000, 1001)),
        Recipe("ts", clock_start=3600, sound_codec="mp2"),
        Recipe("ts", clock_start=95_440),
        Recipe("mxf", codec="mpeg2video", sound_codec="pcm_s24le"),
    ],
    ids=["MP4", "one frame", "no sound", "29.97 MKV", "late TS", "TS whose clock wraps", "MXF"],
)
def test_length_and_rate_are_those_of_the_pictures(clip, recipe):
    info = probe(clip(recipe))
    assert info.duration == pytest.approx(float(recipe.frames / recipe.rate), abs=1e-3)
    assert info.frame_rate == recipe.rate
    assert info.has_sound == (recipe.sound_codec is not None)


@pytest.mark.parametrize(
    ("recipe", "shown"),
    [
        (Recipe(frames=25, size=(108, 192), rotation=90), (192, 108, 90)),
        (Recipe(frames=25, size=(108, 192), rotation=270), (192, 108, 270)),
        (Recipe(frames=25, pixel_shape=Fraction(4, 3)), (256, 108, 0)),
    ],
)
def test_the_size_is_the_one_shown(clip, recipe, shown):
    info = probe(clip(recipe))
    assert (info.width, info.height, info.rotation) == shown


def refusal(path):
    with pytest.raises(InvalidArgumentError) as caught:
        probe(FileSource(path, "final.mp4"))
    assert str(path.parent) not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "is empty"),
        (b"x", "is not a readable video"),
        (b"Team sheet\n" * 1000, "is not a readable video"),
        (bytes(100_000), "is not a readable video"),
    ],
    ids=["empty", "one byte", "text", "zeros"],
)
def test_what_is_not_media_is_refused(tmp_path, content, complaint):
    path = tmp_path / "upload.mp4"
    path.write_bytes(content)
    assert refusal(path).startswith(f"final.mp4 {complaint}")


@pytest.mark.parametrize(
    ("suffix", "codec", "cover_art"),
    [("wav", "pcm_s16le", False), ("mp4", "aac", False), ("mp4", "aac", True)],
)
def test_sound_alone_is_refused_even_with_cover_art(tmp_path, suffix, codec, cover_art):
    path = tmp_path / f"commentary.{suffix}"
    with av.open(path, "w") as container:
        audio = container.add_stream(codec, 48_000, layout="mono")
        if cover_art:
            cover = container.add_stream("mjpeg", pix_fmt="yuvj420p")
            cover.disposition = Disposition.attached_pic
            container.mux(cover.encode(av.VideoFrame(640, 480, "yuvj420p")) + cover.encode(None))
        sound = av.AudioFrame("s16", "mono", 48_000)
        sound.sample_rate = 48_000
        container.mux(audio.encode(sound) + audio.encode(None))
    with av.open(path) as container:
        assert len(container.streams.video) == cover_art

    assert refusal(path).startswith("final.mp4 has no picture;")


@pytest.mark.parametrize(
    ("name", "script"),
    [
        ("upload.mp4", "ffconcat version 1.0\nfile private.ts\n"),
        (
            "upload.m3u8",
            "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nprivate.ts\n#EXT-X-ENDLIST\n",
        ),
    ],
    ids=["concat script", "playlist"],
)
def test_a_file_that_names_other_files_is_refused(clip, tmp_path, name, script):
    (tmp_path / "private.ts").write_bytes(clip(Recipe("ts", frames=25)).path.read_bytes())
    path = tmp_path / name
    path.write_text(script)
    with av.open(path) as unguarded:
        assert next(unguarded.decode(video=0)).width == 192

    assert refusal(path).startswith("final.mp4 is not a readable video")


def test_a_video_past_the_length_limit_is_refused(clip):
    hourly = clip(Recipe("mkv", frames=30, rate=Fraction(1, 3600), sound_codec=None))
    assert "the limit is 24" in refusal(hourly.path)
