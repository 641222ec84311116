import io
import json
import shutil
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.evaluation.soccerlens.layouts import (
    CLIPS,
    CORNER,
    GOAL,
    MATCH,
    PENALTY,
    RATE,
    STARTS,
    GoalSayer,
    primary_maps,
    write_annotations,
    write_benchmark,
    write_video,
)
from tests.media.clips import number_in
from touchline.classification.classifier import Method
from touchline.errors import FailedPreconditionError, InvalidArgumentError
from touchline.evaluation.soccerlens.maps import write_maps
from touchline.evaluation.soccerlens.run import evaluate_classifier, evaluate_maps
from touchline.media.source import FileSource
from touchline.storage.local_folder import local_folder
from touchline.work import ThreadExecutor, ignore_progress

EXPECTED = {
    **{f"P/{measure}": 100 for measure in ("energy", "pointing", "s_iou", "t_iou")},
    "P+S/energy": 100,
    "P+S/pointing": 100,
    "P+S/s_iou": 50,
    "P+S/t_iou": 100,
    # Five of the fifteen frames have only a common cue and an empty map, which selects every cell.
    **{f"P+S+C/{measure}": 200 / 3 for measure in ("energy", "pointing", "t_iou")},
    "P+S+C/s_iou": (10 * 100 / 3 + 5 * 25) / 15,
}


@pytest.fixture(scope="module")
def benchmark(tmp_path_factory):
    return write_benchmark(tmp_path_factory.mktemp("soccerlens"))


@pytest.fixture
def own_copy(benchmark, tmp_path):
    return shutil.copytree(benchmark, tmp_path / "data")


def run(top, classifier=None, progress=ignore_progress):
    model = classifier or GoalSayer()
    return evaluate_classifier(
        local_folder(top), model, 30, Method.CHEFER_T, ThreadExecutor(1), progress
    )


def rescore(top, path):
    return evaluate_maps(local_folder(top), FileSource(path, path.name))


def frames_seen(classifier):
    return [[number_in(picture) for picture in clip.pictures] for clip, _, _ in classifier.asked]


def middles_of(*videos):
    return [[RATE * (STARTS[video] + second) for second in range(30)] for video in videos]


def test_a_model_explains_each_true_class_and_is_scored(benchmark):
    classifier, shares = GoalSayer(), []
    report = run(benchmark, classifier, lambda stage, done: shares.append(done))

    assert [asked[1:] for asked in classifier.asked] == [(n, "chefer-t") for n in CLIPS.values()]
    assert frames_seen(classifier) == middles_of(GOAL, CORNER, GOAL)
    assert report.metrics == pytest.approx(EXPECTED | {"accuracy": 100 / 3})
    accuracies = [(g.name, g.clips, g.metrics["accuracy"]) for g in report.classes]
    assert accuracies == [("corner", 1, 0), ("goal", 1, 100), ("penalty", 1, 0)]
    assert report.intervals.keys() == report.metrics.keys()
    assert report.baselines[1].metrics["P/energy"] == pytest.approx(25)
    assert report.published[1].metrics["P+S+C/energy"] == 39.17
    assert not report.missing
    assert not any("30 s" in note for note in report.notes)
    assert shares == [0, 1 / 3, 2 / 3, 1]


def test_clips_cut_from_halves_show_the_same_frames(tmp_path):
    for half in (1, 2):
        write_video(tmp_path / f"videos/some_league/2016-2017/{MATCH}/{half}_720p.mkv", 90)
    run(write_annotations(tmp_path), classifier := GoalSayer())
    assert frames_seen(classifier) == middles_of(GOAL, CORNER, GOAL)


def test_saved_maps_score_the_same(benchmark, tmp_path):
    first = run(benchmark)
    write_maps(first.maps, tmp_path / "first.npz")
    second = rescore(benchmark, tmp_path / "first.npz")
    assert {**second.metrics, "accuracy": first.metrics["accuracy"]} == first.metrics
    assert second.baselines == first.baselines
    write_maps(second.maps, tmp_path / "second.npz")
    with np.load(tmp_path / "second.npz") as saved:
        assert [*saved] == [*CLIPS]
        assert np.array_equal(saved[PENALTY], primary_maps())


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda path: path.unlink(), "1 of 3 clips have no video"),
        (lambda path: path.write_text("no video"), "2_01_05.mp4 is not a readable video"),
        (lambda path: path.write_bytes(path.read_bytes()[:-1000]), "2_01_05.mp4 breaks off"),
    ],
)
def test_a_clip_without_a_good_video_is_listed(own_copy, spoil, why):
    spoil(own_copy / CORNER)
    report = run(own_copy)
    assert report.missing == (CORNER,)
    assert why in report.notes[0]
    assert [group.clips for group in report.baselines] == [2, 2]
    assert report.metrics["accuracy"] == 50


def test_a_clip_of_another_length_is_remarked_on(own_copy):
    write_video(own_copy / CORNER, 20)
    assert f"do not last 30 s, such as {CORNER} (20 s)" in run(own_copy).notes[0]


def test_no_readable_clip_is_an_error(own_copy):
    for video in STARTS:
        (own_copy / video).write_bytes(b"")
    with pytest.raises(InvalidArgumentError, match=r"No clip could be read: .* is empty"):
        run(own_copy)


def test_a_model_may_spell_the_labels_its_own_way(benchmark):
    report = run(benchmark, GoalSayer(["Corner", "GOAL", "Penalty"], goal="GOAL"))
    assert report.metrics["accuracy"] == pytest.approx(100 / 3)


def test_a_model_without_the_labels_is_refused_before_it_runs(benchmark):
    with pytest.raises(FailedPreconditionError, match=r"\(corner, penalty\)"):
        run(benchmark, classifier := GoalSayer(["goal", "dive"]))
    assert not classifier.asked


def test_clips_without_maps_are_listed_and_any_grid_will_do(benchmark, tmp_path):
    maps = np.asfortranarray(primary_maps(8).repeat(2, axis=2), np.uint8)
    np.savez_compressed(tmp_path / "maps.npz", **{CORNER: maps})
    report = rescore(benchmark, tmp_path / "maps.npz")
    assert report.metrics == pytest.approx(EXPECTED)
    assert (report.missing, report.intervals) == ((GOAL, PENALTY), {})
    assert "2 of 3 clips have no maps" in report.notes[0]
    assert any("here 16x8" in note for note in report.notes)


def test_a_clip_without_a_tier_has_no_say_in_it(own_copy, tmp_path):
    path = own_copy / "annotations-coco.json"
    coco = json.loads(path.read_text())
    for box in coco["annotations"]:
        box["no_roi"] = box.get("no_roi") or (
            CORNER in box["image_id"] and box["label"] != "visual cue"
        )
    path.write_text(json.dumps(coco))
    write_maps(dict.fromkeys(CLIPS, primary_maps()), tmp_path / "maps.npz")
    report = rescore(own_copy, tmp_path / "maps.npz")
    assert (report.metrics["P/energy"], *report.intervals["P/energy"]) == pytest.approx([100] * 3)
    assert "P/energy" not in report.classes[0].metrics


@pytest.mark.parametrize(
    ("arrays", "words"),
    [
        ({}, "is empty"),
        ({"arr_0": primary_maps()}, "'arr_0', which is not a listed clip"),
        ({GOAL: primary_maps()[:16]}, r"1_00_20.* \(16, 14, 14\); give 30 frames"),
        ({GOAL: np.ones((30, 196))}, "1_00_20.* shape"),
        ({GOAL: np.ones((30, 0, 14))}, "1_00_20.* shape"),
        ({GOAL: primary_maps() * np.nan}, "1_00_20.* NaN"),
        ({GOAL: np.full((30, 2, 2), np.inf, "f2")}, "1_00_20.* finite"),
        ({GOAL: primary_maps() - 0.5}, "1_00_20.* down to -0.5"),
        ({GOAL: primary_maps().astype(object)}, "1_00_20.* type object"),
        ({GOAL: primary_maps().astype(complex)}, "1_00_20.* type complex"),
    ],
)
def test_unfit_maps_are_refused_by_name(benchmark, tmp_path, arrays, words):
    np.savez(tmp_path / "maps.npz", **arrays)
    with pytest.raises(InvalidArgumentError, match=words):
        rescore(benchmark, tmp_path / "maps.npz")


@pytest.mark.parametrize(("side", "words"), [(100_000, "the limit is"), (14, "damaged")])
def test_a_header_without_its_numbers_allocates_nothing(benchmark, tmp_path, side, words):
    header, form = io.BytesIO(), {"descr": "<f4", "fortran_order": False, "shape": (30, side, side)}
    np.lib.format.write_array_header_1_0(header, form)
    with zipfile.ZipFile(tmp_path / "maps.npz", "w") as archive:
        archive.writestr(f"{GOAL}.npy", header.getvalue())
    with pytest.raises(InvalidArgumentError, match=words):
        rescore(benchmark, tmp_path / "maps.npz")


@given(st.sampled_from([np.savez, np.savez_compressed]), st.floats(0, 1), st.integers(1, 255))
def test_a_damaged_file_is_refused_or_scores_the_same(benchmark, save, where, flip):
    save(buffer := io.BytesIO(), **{GOAL: primary_maps(2)})
    data, path = bytearray(buffer.getvalue()), benchmark / ".damaged.npz"
    data[round(where * (len(data) - 1))] ^= flip
    path.write_bytes(data)
    with suppress(InvalidArgumentError):
        assert rescore(benchmark, path).metrics == pytest.approx(EXPECTED)
