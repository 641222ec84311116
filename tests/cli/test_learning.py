"""Aligning, training and evaluating, in process and on a server."""

import json
import os

import numpy as np
import pytest

from tests.cli.running import assert_refused, json_from, touchline
from tests.evaluation.soccerhigh.layouts import GAME, LABELS, layout
from tests.footage import TEST_DATA
from touchline.media.render import render_reel
from touchline.media.source import FileSource
from touchline.timeline import Segment


def written(files, folder):
    for path, file in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(file.content)
    return folder


@pytest.fixture(scope="module")
def house(drawn_match, tmp_path_factory):
    """An archive whose editor kept the near miss, and what was kept."""
    match = tmp_path_factory.mktemp("house") / "final"
    match.mkdir()
    (match / "match.mp4").symlink_to(drawn_match.path)
    chance = round(drawn_match.truth.events[0].time)
    kept = Segment(chance - 6, chance + 4)
    render_reel([FileSource(drawn_match.path, "match")], [kept], match / "Reel.mp4")
    return match, kept


def test_align_finds_a_reel_and_scores_it(where, house, tmp_path):
    match, kept = house
    (truth := tmp_path / "truth.json").write_text(json.dumps({"segments": [vars(kept)]}))
    found = json_from("align", match / "Reel.mp4", match / "match.mp4", "--truth", truth, **where)
    assert found["segments"][0]["start"] == pytest.approx(kept.start, abs=0.1)
    assert found["segments"][-1]["end"] == pytest.approx(kept.end, abs=0.1)
    assert found["metrics"]["f1"] > 0.95


def test_a_house_style_is_learnt_and_served_by_name_and_from_its_file(where, house, tmp_path):
    (match, kept), name, path = house, os.urandom(4).hex(), tmp_path / "house.safetensors"
    style = json_from("train", "style", match.parent, "--name", name, "-o", path, **where)
    assert (style["name"], style["matches"]) == (f"styles/{name}", ["final/Reel.mp4"])
    by_name, by_file = (
        json_from("highlights", match / "match.mp4", "--style", given, **where)["segments"]
        for given in (name, path)
    )
    assert by_name == by_file
    assert any(s["start"] < kept.middle < s["end"] for s in by_name)

    again = touchline("train", "style", match.parent, "--name", name, **where)
    assert_refused(again, f"styles/{name} exists")
    assert name in touchline("list", "styles", **where).stdout
    assert touchline("delete", f"styles/{name}", **where).returncode == 0


def test_the_papers_model_trains_on_feature_files_and_is_scored(where, tmp_path):
    features = np.zeros((2, 300, 8), np.float32)
    features[0, 100:120, 0] = features[1, 40:50, 0] = 1
    files = {f"*/{half}_HQ_VideoMAEv2.npy": features[half - 1] for half in (1, 2)}
    data = written(layout(files | {"train.txt": GAME}), tmp_path)
    recipe = ("--epochs", 40, "--learning-rate", 1e-3, "--no-mixup", "--no-offsets", "--no-nms")
    style = json_from("train", "style", data, "--model", "transformer", *recipe, **where)
    asked = ("--data", data, "--style", style["name"])
    assert json_from("evaluate", "soccerhigh", *asked, **where)["metrics"]["f1"] > 0.9


def test_saved_predictions_score_as_the_style_did(where, tmp_path):
    data, saved = written(layout(LABELS), tmp_path / "data"), tmp_path / "predictions.json"
    asked = ("evaluate", "soccerhigh", "--data", data)
    run = json_from(*asked, "--save-predictions", saved, **where)
    assert (run["style"], run["inputs"]) == ("default", "events+cameras")
    assert run["metrics"]["f1"] > 0.2
    assert "predictions" not in run
    assert json_from(*asked, "--predictions", saved, **where)["metrics"] == run["metrics"]
    assert f"{run['metrics']['f1']:.4f}" in touchline(*asked, "--per-game", **where).stdout


def test_the_golden_scores_are_reproduced(where):
    if not (data := TEST_DATA / "benchmarks/soccerhigh").is_dir():
        pytest.skip("no SoccerHigh: set TOUCHLINE_TEST_DATA to the folder that holds benchmarks/")
    asked = ("--data", data, "--predictions", data / "golden/rule_predictions_validation.json")
    golden = json.loads((data / "golden/rule_scores_validation.json").read_text())
    found = json_from("evaluate", "soccerhigh", *asked, **where)["metrics"]
    assert found == pytest.approx(golden, abs=1e-6)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("train style absent", "absent is not a folder"),
        ("train style .", "holds no videos"),
        ("train style . --name league", "is built in"),
        ("train style . --no-mixup", "Only the transformer takes mixup"),
        ("evaluate soccerhigh --data . --inputs pixels", "give one of: video, features"),
        ("evaluate soccerhigh --data . --predictions notes --style league", "but not both"),
        ("align notes notes --method knn", "give one of: touchline, paper"),
    ],
)
def test_a_bad_request_gets_one_sentence(tmp_path, arguments, reason):
    (tmp_path / "notes").write_text("Team sheet")
    assert_refused(touchline(*arguments.split(), cwd=tmp_path), reason)
