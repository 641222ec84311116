"""A recording with something missing says so, and never passes for a whole one."""

import pytest

from tests.media.clips import Recipe, make_clip
from touchline.errors import InvalidArgumentError
from touchline.timeline import Camera


def joined(folder, *clock_starts):
    parts = [
        make_clip(folder / f"{n}.ts", Recipe("ts", clock_start=t))
        for n, t in enumerate(clock_starts)
    ]
    (folder / "joined.ts").write_bytes(b"".join(part.path.read_bytes() for part in parts))
    return folder / "joined.ts"


def test_a_whole_file_has_no_warning(tmp_path, timeline_of):
    assert timeline_of(joined(tmp_path, 10, 20)).warnings == ()


def test_a_gap_is_a_shot_that_no_reel_uses(tmp_path, timeline_of):
    timeline = timeline_of(joined(tmp_path, 10, 200))
    assert timeline.warnings == ("The recording has no readable pictures from 0:10 to 3:10.",)
    gap = next(shot for shot in timeline.shots if shot.holds(100))
    assert (gap.start, gap.end, gap.camera) == (
        pytest.approx(10),
        pytest.approx(190),
        Camera.GRAPHIC,
    )


def test_a_clock_that_starts_again_is_refused(tmp_path, timeline_of):
    with pytest.raises(InvalidArgumentError, match="starts again after 10 s"):
        timeline_of(joined(tmp_path, 10, 10))


def test_a_file_that_is_cut_short_gives_both_lengths(tmp_path, timeline_of):
    path = make_clip(tmp_path / "cut.mp4", Recipe()).path
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 6 // 10])
    timeline = timeline_of(path)
    (warning,) = timeline.warnings
    assert f"breaks off at 0:0{int(timeline.duration)}" in warning
    assert "lasts 0:10" in warning
