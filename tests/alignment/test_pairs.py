import pytest

from touchline.alignment.pairs import Pair, pair_reels
from touchline.errors import InvalidArgumentError


def test_a_folder_for_each_match():
    names = ["Highlights.MP4", "part 10.ts", "part 2.ts", "Events.CSV", "notes.txt", "meta.json"]
    paths = [f"cup/{name}" for name in names] + ["derby/reel.mov", "derby/match.mxf"]
    assert pair_reels(paths) == [
        Pair("cup/Highlights.MP4", ("cup/part 2.ts", "cup/part 10.ts"), ("cup/Events.CSV",)),
        Pair("derby/reel.mov", ("derby/match.mxf",), ()),
    ]


def test_several_matches_in_one_folder():
    paths = ["week1.mp4", "week1-reel.mp4", "week10_a.mp4", "week10_b.mp4", "reel week10.mp4"]
    assert {(pair.reel, pair.parts) for pair in pair_reels(paths)} == {
        ("week1-reel.mp4", ("week1.mp4",)),
        ("reel week10.mp4", ("week10_a.mp4", "week10_b.mp4")),
    }


@pytest.mark.parametrize(
    ("paths", "reason"),
    [
        (["notes.txt"], "holds no videos"),
        (["cup/1.mp4", "cup/2.mp4"], "cup/1.mp4 has no reel"),
        (["cup/reel.mp4"], "cup/reel.mp4 has no match"),
        (["a-reel.mp4", "a.mp4", "b.mp4"], "b.mp4 has no reel"),
    ],
)
def test_what_cannot_be_paired_is_named(paths, reason):
    with pytest.raises(InvalidArgumentError, match=reason):
        pair_reels(paths)


@pytest.mark.parametrize(
    "parts",
    [
        ("first-half.mp4", "second-half.mp4", "extra-time.mp4", "penalties.mp4"),
        ("part one.ts", "part two.ts", "part three.ts", "part four.ts"),
        ("h1.mxf", "h2.mxf", "et1.mxf", "et2.mxf"),
    ],
)
def test_parts_that_are_named_in_words_are_in_playing_order(parts):
    assert pair_reels([*sorted(parts), "reel.mp4"])[0].parts == parts


def test_a_plain_feed_belongs_to_the_only_match():
    paths = ["final.mp4", "final-reel.mp4", "events.csv", "derby-events.csv"]
    assert pair_reels(paths)[0].feed == ("events.csv",)
