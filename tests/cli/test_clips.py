"""Classifying, explaining, training and scoring, in process and on a server."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from tests.cli.running import assert_refused, json_from, touchline
from tests.evaluation.soccerlens.layouts import CLIPS, primary_maps, write_benchmark
from touchline.classification.labels import LABELS
from touchline.cli.clip_output import print_classification
from touchline.errors import InvalidArgumentError
from touchline.media.probe import probe
from touchline.media.source import FileSource
from touchline.v1.classification_pb2 import Classification


def still(path, colour, seed=0):
    """Blotches of one colour."""
    shades = np.random.default_rng(seed).uniform(0.2, 1, (3 + seed, 4 + 2 * seed, 1))
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray((shades * colour).astype(np.uint8)).resize((180, 320), 0).save(path)
    return path


def test_clips_and_stills_are_classified_under_the_names_given(where, drawn_match, tmp_path):
    still(tmp_path / "wall.png", (250, 30, 30)).rename(tmp_path / "wall")
    asked = (drawn_match.path, "./wall")
    match, wall = json_from("classify", *asked, cwd=tmp_path, **where)["clips"]
    assert (match["source"], wall["source"]) == tuple(map(str, asked))
    assert {label["label"] for label in match["labels"]} == set(LABELS)
    probabilities = [label["probability"] for label in match["labels"]]
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) == pytest.approx(1, abs=1e-3)
    assert wall["certainty"] == "CERTAINTY_NOT_SOCCER" != match["certainty"]


def test_an_explanation_is_written_in_each_format(where, drawn_match, tmp_path):
    outputs = [tmp_path / f"why.{kind}" for kind in ("MP4", "png", "npz")]
    asked = ["--start", "0:58", "--end", 60, "--label", "Throw-In"]
    asked += [word for output in outputs for word in ("--explain", output)]
    found = json_from("classify", drawn_match.path, *asked, **where)["clips"][0]["explanation"]
    assert (found["label"], found["method"]) == ("throw in", "focused")
    assert all(58 <= time < 60 for time in found["times"])
    assert len(found["files"]) == (3 if where else 0)
    maps = np.load(outputs[2])["maps"]
    assert maps.shape == (len(found["times"]), found["rows"], found["columns"])
    assert maps.ravel() == pytest.approx(found["maps"], abs=1e-6)
    assert probe(FileSource(outputs[0], "overlay")).duration == pytest.approx(2, abs=0.1)
    assert Image.open(outputs[1]).format == "PNG"
    assert sorted(tmp_path.iterdir()) == sorted(outputs)


@pytest.mark.parametrize(
    ("times", "weights", "said"),
    [
        ([1, 2, 3], [0.5, 1, 0.2], ["For 'goal', it looked most at 00:02.00."]),
        ([1, 2, 3], [1, 1, 1], ["For 'goal', chefer-t weighs every frame alike."]),
        ([0, 0, 0], [1, 1, 1], []),
    ],
)
def test_a_time_is_named_only_if_it_stands_out(times, weights, said, capsys):
    found = {"label": "goal", "method": "chefer-t", "times": times, "frame_weights": weights}
    clip = {"labels": [{"label": "goal"}], "explanation": found}
    print_classification(Classification(clips=[clip]), [])
    assert capsys.readouterr().out.splitlines()[2:] == said


def test_a_classifier_learns_a_users_own_labels(where, tmp_path):
    colours, name = {"Red wall": (250, 30, 30), "blue wall": (30, 30, 250)}, os.urandom(4).hex()
    for label, colour in colours.items():
        for seed in range(3):
            still(tmp_path / "examples" / label / f"{seed}.png", colour, seed)
    head, unseen = tmp_path / "head.safetensors", still(tmp_path / "new.jpg", (30, 30, 250), 4)
    still(tmp_path / "examples" / "green wall" / "0.ppm", (30, 250, 30))
    asked = (tmp_path / "examples", "--name", name, "-o", head)
    trained = json_from("train", "classifier", *asked, **where)
    assert trained["metrics"]["accuracy"] == 1
    assert trained["warnings"][-1].endswith("label's folder: green wall/0.ppm.")
    (clip,) = json_from("classify", unseen, "--model", name if where else head, **where)["clips"]
    assert [label["label"] for label in clip["labels"]] == ["blue wall", "Red wall"]
    assert "Red wall" in touchline("list", "classifiers", **where).stdout
    assert touchline("delete", f"classifiers/{name}", **where).returncode == 0


def test_saved_maps_are_scored_beside_the_blind_ones(where, tmp_path):
    *scored, absent = CLIPS
    np.savez(maps := tmp_path / "maps.npz", **dict.fromkeys(scored, primary_maps()))
    data = write_benchmark(tmp_path / "data", videos=False)
    asked = ("evaluate", "soccerlens", "--data", data, "--predictions", maps)
    found = json_from(*asked, **where)
    assert (found["metrics"]["P/energy"], found["clips"], found["missing"]) == (100, 2, [absent])
    table = touchline(*asked, **where).stdout
    assert all(name in table for name in [absent, *(blind["name"] for blind in found["baselines"])])


@pytest.mark.cluster
def test_a_server_scores_its_model_and_returns_the_maps(client, tmp_path):
    data, maps = write_benchmark(tmp_path / "data"), tmp_path / "maps.npz"
    run = client.evaluate_soccerlens(data, save_predictions=maps)
    assert (run.model, run.method, run.clips) == ("default", "chefer-t", len(CLIPS))
    again = client.evaluate_soccerlens(data, predictions=maps)
    assert again.metrics["P+S+C/energy"] == pytest.approx(run.metrics["P+S+C/energy"])


def test_an_unknown_label_gets_the_known_ones(client, short_clip):
    with pytest.raises(InvalidArgumentError, match="no label 'nutmeg'; give one of: var, end of"):
        client.classify(short_clip, label="nutmeg")


def test_requests_at_once_get_their_own_answers(client, short_clip, tmp_path):
    paths = [short_clip, *(still(tmp_path / f"{n}.png", (80 * n, 200, 30), n) for n in range(3))]

    def probabilities(path):
        return {label.label: label.probability for label in client.classify(path).clips[0].labels}

    with ThreadPoolExecutor(len(paths)) as pool:
        together = list(pool.map(probabilities, paths))
    assert together == [pytest.approx(probabilities(path), abs=1e-3) for path in paths]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("classify notes.png", "notes.png"),
        ("classify a.png a.png --explain why.png", "one at a time"),
        ("classify a.png --explain why.gif", "give one of: mp4, png, npz"),
        ("classify a.png --explain a.png", "one of the inputs"),
        ("classify a.png --method lime", "give one of: chefer, chefer-t, focused"),
        ("classify a.png --start 5 --end 2", "an end after it"),
        ("classify a.png --model matchvision", "pretrained_classification.pth"),
        ("classify a.png --model absent", "classifiers/absent does not exist; give default"),
        ("classify a.png --model MatchVision", "pretrained_classification.pth"),
        ("train classifier .", "two labels or more"),
        ("train classifier . --name siglip", "is built in"),
    ],
)
def test_a_bad_request_gets_one_sentence(tmp_path, arguments, reason):
    (tmp_path / "notes.png").write_text("Team sheet")
    still(tmp_path / "a.png", (0, 200, 0))
    assert_refused(touchline(*arguments.split(), cwd=tmp_path), reason)
