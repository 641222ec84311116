import subprocess
import sys

import pytest

from tests.evaluation.soccerhigh.layouts import (
    GAME,
    LABELS,
    OTHER,
    ending,
    halves_json,
    held,
    layout,
    video_ini,
)
from touchline.errors import InvalidArgumentError, NotFoundError, TouchlineError
from touchline.evaluation.soccerhigh.dataset import (
    Inputs,
    default_inputs,
    files_needed,
    is_soccerhigh,
    read_split,
)
from touchline.evaluation.soccerhigh.games import Trim

GIANT, SMALL = "VideoMAEv2_Giant_K710_1408", "VideoMAEv2_SmallFromGiant_K710_384"


def for_both_halves(*names):
    return {f"*/{half}_{name}": b"" for name in names for half in (1, 2)}


@pytest.mark.parametrize("split", ["validation", "valid", "val"])
def test_a_list_saved_on_windows_is_read(split):
    listed = "\ufeff" + GAME.replace("/", "\\") + f"\r\n\r\n{OTHER}/ \r\n{GAME}\r\n"
    folder = layout({"validation.txt": listed}, truth=([(100.5, 104.5)], []), games=(GAME, OTHER))
    first, second = read_split(folder, split)
    assert (first.name, second.league) == (GAME, "other_league")
    assert [half.truth for half in first.halves] == [((201, 210),), ()]


def test_the_test_split_is_read_by_whoever_has_it():
    with pytest.raises(NotFoundError, match=r"no test\.txt; choose validation"):
        read_split(layout(), "test")
    assert [game.name for game in read_split(layout({"test.txt": GAME}), "test")] == [GAME]


def test_the_layout_is_recognised():
    assert is_soccerhigh(layout())
    assert not is_soccerhigh({"train.txt": held("train.txt", ""), "a/1.mp4": held("1.mp4", "")})


def test_true_offsets_come_before_fitted_ones():
    fitted = {"halves.json": halves_json(starts=(33, 12))}
    assert read_split(layout(fitted), "val")[0].halves[0].trim == Trim(33, 133, fitted=True)
    [game] = read_split(layout(fitted | {"*/video.ini": video_ini()}), "val")
    assert [(half.trim, half.frames) for half in game.halves] == [
        (Trim(30, 130), 300),
        (Trim(10, 110), 300),
    ]


@pytest.mark.parametrize(("cuts", "fully_cut"), [(164, False), (165, True)])
def test_fully_cut_games_are_told_from_their_labels(cuts, fully_cut):
    labels = [ending(n + 1, half=half) for half in (1, 2) for n in range(cuts)]
    [game] = read_split(layout({"*/Labels-cameras.json": {"annotations": labels}}), "val")
    assert game.fully_cut == fully_cut


@pytest.mark.parametrize(
    ("path", "content", "message"),
    [
        ("validation.txt", "\n", "is empty"),
        ("validation.txt", b"\xff\xfe", "not UTF-8"),
        ("validation.txt", OTHER, "no other_league.*1_intervals.srt"),
        ("*/2_intervals.srt", "1\n00:00:09,000 --> 00:00:08,000\n", "Line 2 of .*2_intervals"),
        ("*/2_intervals.srt", "1\n00:00:09,000 -", "Line 2 of .*2_intervals"),
        ("*/video.ini", "start = 3", "not an INI file"),
        ("*/video.ini", video_ini(starts=(30,)), "for both halves"),
        ("*/video.ini", video_ini(starts=("nan", 0)), "start_time_second"),
        ("halves.json", {GAME: {"1": {}}}, "kick-offs of made_up"),
        ("halves.json", [], "kick-offs of made_up"),
        ("*/Labels-cameras.json", {}, "a list of annotations"),
        ("*/Labels-cameras.json", {"annotations": [ending(1), {}]}, "Annotation 2 of"),
    ],
)
def test_a_damaged_file_is_named(path, content, message):
    with pytest.raises(TouchlineError, match=message):
        read_split(layout({path: content}), "validation")


def test_the_fullest_inputs_are_the_default():
    cameras = {"*/Labels-cameras.json": {"annotations": []}}
    assert default_inputs(layout(cameras | {"*/1_HQ.mkv": b""}), "val") == Inputs.CAMERAS
    assert default_inputs(layout(LABELS), "val") == Inputs.EVENTS_AND_CAMERAS
    assert default_inputs(layout(LABELS | for_both_halves("HQ.mkv")), "val") == Inputs.VIDEO
    with pytest.raises(NotFoundError, match="score a file of predictions"):
        default_inputs(layout(), "val")


@pytest.mark.parametrize(
    ("inputs", "backbone", "seen"),
    [
        (None, "", []),
        (Inputs.CAMERAS, "", ["Labels-cameras.json"]),
        (Inputs.EVENTS_AND_CAMERAS, "", ["Labels-cameras.json", "Labels-v2.json"]),
        (Inputs.VIDEO, "", ["1_HQ.mkv", "2_720p.mkv"]),
        (Inputs.FEATURES, "giant", [f"{half}_HQ_224p_{GIANT}.npy" for half in (1, 2)]),
        (Inputs.FEATURES, "small", [f"{half}_HQ_224p_{SMALL}.npy" for half in (1, 2)]),
    ],
)
def test_only_what_is_read_is_needed(inputs, backbone, seen):
    media = for_both_halves("224p.mkv", "720p.mkv", f"HQ_224p_{GIANT}.npy", f"HQ_224p_{SMALL}.npy")
    folder = layout(LABELS | media | {"*/1_HQ.mkv": b"", "halves.json": halves_json()})
    always = ["validation.txt", "1_intervals.srt", "2_intervals.srt", "halves.json", "video.ini"]
    needed = files_needed(folder, "val", inputs, backbone)
    assert [path.rpartition("/")[2] for path in needed] == always + seen


@pytest.mark.parametrize(("backbone", "message"), [("", "several kinds"), ("clip", "no clip")])
def test_an_unclear_backbone_gets_the_choices(backbone, message):
    folder = layout(for_both_halves(f"{GIANT}.npy", f"{SMALL}.npy"))
    with pytest.raises(InvalidArgumentError, match=f"{message}.*{GIANT}, {SMALL}"):
        files_needed(folder, "val", Inputs.FEATURES, backbone)


def test_a_client_can_list_files_without_numpy():
    code = "import sys, touchline.evaluation.soccerhigh.dataset; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
