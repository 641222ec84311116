import json
import subprocess
import sys

import pytest

from tests.evaluation.soccerlens.layouts import CLIPS, CORNER, GOAL, MATCH, write_annotations
from touchline.errors import InvalidArgumentError, NotFoundError
from touchline.evaluation.soccerlens.dataset import BOXES, CLIP_LIST, files_needed, read_clips
from touchline.evaluation.soccerlens.videos import find_cuts
from touchline.storage.local_folder import local_folder
from touchline.timeline import Span

GAME = f"videos/some_league/2016-2017/{MATCH}"


def with_files(top, *paths):
    for path in paths:
        (top / path).parent.mkdir(parents=True, exist_ok=True)
        (top / path).touch()
    return local_folder(write_annotations(top))


def edit(path, change):
    content = json.loads(path.read_text())
    change(content)
    path.write_text(json.dumps(content))


def test_boxes_in_pixels_and_in_shares_read_alike(tmp_path):
    clips = read_clips(with_files(tmp_path))
    assert {clip.id: clip.label for clip in clips} == CLIPS
    assert clips[0].cues == clips[1].cues
    assert {cue.frame for cue in clips[0].cues} == {*range(10, 25)}


def test_a_box_may_overhang_the_picture(tmp_path):
    folder = write_annotations(tmp_path)
    edit(folder / BOXES, lambda coco: coco["annotations"][1].update(bbox=[-0.25, 0.5, 0.5, 0.75]))
    assert read_clips(local_folder(folder))[0].cues[0][2:] == (0, 0.5, 0.25, 1.25)


def test_the_annotations_may_lie_in_subfolders(tmp_path):
    write_annotations(tmp_path / "train_data/json")
    (write_annotations(tmp_path) / CLIP_LIST).unlink()
    assert files_needed(local_folder(tmp_path), False) == [f"train_data/json/{CLIP_LIST}", BOXES]


def test_only_the_best_source_of_each_clip_is_needed(tmp_path):
    halves = [f"{GAME}/{n}_{kind}.mkv" for n in (1, 2) for kind in ("224p", "720p", "HQ")]
    folder = with_files(tmp_path, f"a/b/{GOAL}", *halves, "other match/1_00_20.mp4")
    needed = files_needed(folder, with_videos=True)
    assert needed == [CLIP_LIST, BOXES, f"a/b/{GOAL}", f"{GAME}/2_720p.mkv"]
    assert files_needed({path: folder[path] for path in needed}, with_videos=True) == needed


def test_a_clip_at_the_start_of_a_half_still_lasts_30_seconds(tmp_path):
    early = GOAL.replace("1_00_20", "1_00_04")
    assert find_cuts(with_files(tmp_path, f"{GAME}/1.mkv"), [early])[early].span == Span(0, 30)


def test_an_untrimmed_half_serves_only_with_its_kick_off(tmp_path):
    with pytest.raises(NotFoundError, match="none of the clips"):
        files_needed(with_files(tmp_path, f"{GAME}/2_HQ.mkv"), with_videos=True)
    (tmp_path / GAME / "video.ini").write_text(
        "".join(f"[{n}_HQ.mkv]\nstart_time_second={n}00\nduration_second=2700\n" for n in (1, 2))
    )
    folder = local_folder(tmp_path)
    assert find_cuts(folder, [CORNER])[CORNER].span == Span(250, 280)
    assert files_needed(folder, with_videos=True)[2:] == [f"{GAME}/2_HQ.mkv", f"{GAME}/video.ini"]


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        (CLIP_LIST, list.clear, "lists no clips"),
        (CLIP_LIST, lambda clips: clips[1].pop("caption"), "Entry 2 .* a video and a caption"),
        (CLIP_LIST, lambda clips: clips[2].pop("variant"), "twice"),
        (BOXES, lambda coco: coco["images"].clear(), "name a listed image"),
        (BOXES, lambda coco: coco["annotations"].clear(), "no box on any listed clip"),
        (BOXES, lambda coco: coco["images"][1].update(second=30), "A box of .*1_00_20"),
        (BOXES, lambda coco: coco["images"][1].update(width=0), "A box of"),
        (BOXES, lambda coco: coco["annotations"][1].update(label="other"), "A box of"),
        (BOXES, lambda coco: coco["annotations"][1].update(bbox=[9, 9, 99, 99]), "A box of"),
        (BOXES, lambda coco: coco["annotations"][1].update(bbox=[float("nan")] * 4), "A box of"),
    ],
)
def test_a_fault_in_the_annotations_is_named(tmp_path, name, change, words):
    edit(write_annotations(tmp_path) / name, change)
    with pytest.raises(InvalidArgumentError, match=words):
        read_clips(local_folder(tmp_path))


def test_another_folder_is_refused(tmp_path):
    with pytest.raises(NotFoundError, match=CLIP_LIST):
        files_needed(local_folder(tmp_path), with_videos=False)


def test_listing_the_files_loads_no_numpy():
    code = "import sys, touchline.evaluation.soccerlens.dataset; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
