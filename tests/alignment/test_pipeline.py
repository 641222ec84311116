from dataclasses import replace
from fractions import Fraction

import pytest

from benchmarks.reels import Treatment, cut_reel, read, write
from tests.media.clips import Recipe, make_clip
from touchline.alignment.pipeline import align
from touchline.errors import InvalidArgumentError
from touchline.media.pictures import Size
from touchline.media.source import FileSource
from touchline.timeline import Segment, Span
from touchline.work import ThreadExecutor, ignore_progress

SMALL = Treatment(Size(256, 144))


def aligned(reel, *parts):
    reel, *parts = (FileSource(path, path.name) for path in (reel, *parts))
    return align(reel, parts, executor=ThreadExecutor(2), progress=ignore_progress)


def edges(placements):
    return [n for p in placements for n in (p.part, p.start, p.end, p.reel.start, p.reel.end)]


@pytest.fixture(scope="module")
def parts(drawn_match, tmp_path_factory):
    """Two parts, the second of which repeats three seconds of the first. Then other footage."""
    folder = tmp_path_factory.mktemp("parts")
    contents = [[(0, 12)], [(12, 18), (2, 5), (36, 44)], [(86, 89)]]
    for index, spans in enumerate(contents):
        pictures = (
            p for span in spans for p in read(drawn_match.path, Span(*span), Size(320, 180), 25)
        )
        write(folder / f"{index}.mp4", pictures, Size(320, 180), 25, crf=22)
    return sorted(folder.iterdir())


def test_reordered_shots_and_a_jump_cut_are_found_to_the_frame(parts, tmp_path):
    shots = [Segment(11.2, 14, 1), Segment(5.6, 7.4), Segment(8.2, 11), Segment(0.2, 2.2, 2)]
    truth = cut_reel(tmp_path / "reel.mp4", shots, parts, SMALL)
    found = aligned(tmp_path / "reel.mp4", *parts[:2])
    assert edges(found.placements) == pytest.approx(edges(truth[:3]), abs=0.041)
    assert found.placements[0].reason == "0:02 to 0:04 of the reel"
    assert found.unmatched == (Span(0, 2), truth[3].reel)


@pytest.mark.parametrize(
    ("before", "repeated"),
    [(Segment(0.2, 1.6), Segment(2.4, 4.6)), (Segment(1, 4, 1), Segment(6.4, 8.6, 1))],
)
def test_order_decides_between_identical_pictures(parts, before, repeated, tmp_path):
    truth = cut_reel(tmp_path / "reel.mp4", [before, repeated], parts, SMALL)
    found = aligned(tmp_path / "reel.mp4", *parts[:2])
    assert edges(found.placements) == pytest.approx(edges(truth), abs=0.1)


def test_slow_motion_is_placed_at_its_length_in_the_match(parts, tmp_path):
    truth = cut_reel(tmp_path / "reel.mp4", [Segment(7, 10)], parts, replace(SMALL, speeds=(0.5,)))
    found = aligned(tmp_path / "reel.mp4", parts[0])
    assert edges(found.placements) == pytest.approx(edges(truth), abs=0.13)


def test_a_reel_of_other_footage_gets_no_placements(parts):
    found = aligned(parts[2], parts[0])
    assert (found.placements, found.unmatched) == ((), (Span(0, 3),))


def test_a_whole_video_is_one_placement_in_itself(parts):
    assert edges(aligned(parts[1], parts[1]).placements) == pytest.approx([0, 0, 17, 0, 17])


def test_real_footage_survives_every_alteration_at_once(footage, tmp_path):
    match = footage / "continuous" / "madrid_barcelona_goal.mp4"
    treatment = Treatment(Size(320, 180), Size(320, 320), 24, 32, 1.2, True, 0.4)
    shots = [Segment(30, 34), Segment(3, 7), Segment(16, 20)]
    truth = cut_reel(tmp_path / "reel.mp4", shots, [match], treatment)
    found = aligned(tmp_path / "reel.mp4", match)
    assert edges(found.placements) == pytest.approx(edges(truth), abs=0.5)


def test_videos_of_one_frame_have_nothing_in_common(tmp_path):
    clip = make_clip(tmp_path / "one.mp4", Recipe(frames=1))
    assert aligned(clip.path, clip.path).placements == ()


def test_what_is_past_the_limits_is_refused(short_clip, tmp_path):
    slides = Recipe(frames=70, rate=Fraction(1, 60), sound_codec=None, x264="bframes=0")
    long = make_clip(tmp_path / "long.mp4", slides).path
    with pytest.raises(InvalidArgumentError, match="the limit is 30 minutes"):
        aligned(long, short_clip)
    with pytest.raises(InvalidArgumentError, match="the limit is 12"):
        aligned(short_clip, *[long] * 11)
    with pytest.raises(InvalidArgumentError, match="no match"):
        aligned(short_clip)
