import random
from fractions import Fraction

import av
import pytest

from tests.media.clips import Recipe, numbers_in
from touchline.media.frames import FrameReader
from touchline.media.probe import probe
from touchline.media.source import FileSource
from touchline.timeline import Span

FRAMES = 1000  # long enough that the reader seeks between spans as well as reading on
OPEN_GOP = "keyint=24:bframes=3:b-adapt=0:open-gop=1"
RECIPES = {
    "no B-frames": Recipe(frames=FRAMES, sound_codec=None, x264="keyint=25:bframes=0"),
    "B-frames": Recipe(frames=FRAMES, sound_codec=None, x264="keyint=250:bframes=3:b-adapt=0"),
    "open GOP": Recipe(frames=FRAMES, sound_codec=None, x264=OPEN_GOP),
    "late TS": Recipe("ts", FRAMES, clock_start=3600, sound_codec="mp2"),
    "open GOP TS": Recipe("ts", FRAMES, sound_codec=None, x264=OPEN_GOP),
    "TS whose clock wraps": Recipe("ts", FRAMES, clock_start=95_430, sound_codec=None),
    "MPEG-2 TS": Recipe("ts", FRAMES, codec="mpeg2video", sound_codec=None),
    "MPEG-2 MXF": Recipe("mxf", FRAMES, codec="mpeg2video", sound_codec=None),
    "29.97 MKV": Recipe("mkv", FRAMES, Fraction(30000, 1001), sound_codec=None),
    "open GOP MKV": Recipe("mkv", FRAMES, sound_codec=None, x264=OPEN_GOP),
    "variable rate": Recipe(frames=FRAMES, sound_codec=None, sparse_from=500),
}
every_kind = pytest.mark.parametrize("recipe", RECIPES.values(), ids=RECIPES)


def random_spans(draw, recipe):
    """A few short spans in order, with ends on frames or between them."""
    half_frames = 2 * recipe.frames
    spans, end = [], 0
    for start in sorted(draw.choices([0, *range(0, half_frames, 7)], k=draw.randint(1, 5))):
        start = max(start, end)
        end = start + draw.choice([1, 2, 5, 20, 70])
        spans.append(Span(float(start / (2 * recipe.rate)), float(end / (2 * recipe.rate))))
    return spans


def pixels(frame):
    return frame.to_ndarray().tobytes()


def decoded_from_the_top(source, recipe):
    with av.open(source.path) as container:
        return dict(zip(recipe.kept, map(pixels, container.decode(video=0)), strict=True))


@every_kind
@pytest.mark.parametrize("threads", [1, 3])
def test_any_spans_give_the_same_frames_as_decoding_from_the_top(clip, recipe, threads):
    source = clip(recipe)
    reference = decoded_from_the_top(source, recipe)
    draw = random.Random(threads)
    with FrameReader(source, probe(source), threads=threads) as reader:
        for _ in range(40):
            spans = random_spans(draw, recipe)
            numbers = [n for span in spans for n in recipe.numbers_between(span.start, span.end)]
            read = list(reader.read(spans))
            times = [float(number / recipe.rate) for number in numbers]
            assert [time for time, _ in read] == pytest.approx(times, abs=1e-3), spans
            wrong = [
                n for n, t in zip(numbers, read, strict=True) if pixels(t.frame) != reference[n]
            ]
            assert not wrong, spans


@every_kind
def test_skimming_gives_a_subset_of_the_same_frames(clip, recipe):
    source = clip(recipe)
    reference = decoded_from_the_top(source, recipe)
    with FrameReader(source, probe(source)) as reader:
        read = list(reader.read([Span(3.5, 9)], skim=True))

    numbers = [round(time * recipe.rate) for time, _ in read]
    everything = recipe.numbers_between(3.5, 9)
    assert numbers == sorted(set(numbers) & set(everything))
    assert [pixels(frame) for _, frame in read] == [reference[number] for number in numbers]
    assert len(numbers) >= len(everything) // 4
    assert (numbers == everything) == ("bframes=0" in recipe.x264)


def test_a_rough_reader_gives_the_same_frames_by_number(clip):
    source = clip(RECIPES["open GOP"])
    with FrameReader(source, probe(source), rough=True) as reader:
        assert numbers_in(frame for _, frame in reader.read([Span(2, 4)])) == list(range(50, 100))


@pytest.mark.parametrize("threads", [1, 3])
def test_an_abandoned_read_leaves_nothing_behind(clip, threads):
    source = clip(RECIPES["open GOP"])
    with FrameReader(source, probe(source), threads=threads) as reader:
        for start in (10, 10, 0, 0):
            abandoned = reader.read([Span(start, start + 2)])
            assert numbers_in(next(abandoned).frame for _ in range(9)) == [
                25 * start + index for index in range(9)
            ]


def test_spans_outside_the_video_give_nothing(clip):
    source = clip(RECIPES["late TS"])
    with FrameReader(source, probe(source)) as reader:
        assert not list(reader.read([]))
        assert not list(reader.read([Span(-5, 0), Span(40, 41), Span(500, 501)]))


def test_an_old_x264_file_in_444_is_the_same_after_a_seek(footage):
    source = FileSource(footage / "event_clips/penalty/palace_arsenal_penalty.wmv", "penalty")
    info = probe(source)

    def last_picture(start):
        with FrameReader(source, info) as reader:
            *_, (_, frame) = reader.read([Span(start, info.duration - 0.5)])
        return frame.to_ndarray(format="rgb24")

    assert (last_picture(info.duration - 0.7) == last_picture(0)).all()
