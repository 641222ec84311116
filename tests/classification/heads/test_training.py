import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tests.media.clips import Recipe, make_clip
from touchline.classification.classifier import Certainty
from touchline.classification.clips import read_clip, squeezed
from touchline.classification.heads.examples import labelled_files
from touchline.classification.heads.files import default_head
from touchline.classification.heads.folds import deal_folds
from touchline.classification.heads.kinship import kin
from touchline.classification.heads.training import fit_head, train_head
from touchline.classification.labels import LABELS
from touchline.embedding.siglip import SiglipEncoder
from touchline.errors import InvalidArgumentError
from touchline.media.source import FileSource
from touchline.settings import Settings
from touchline.work import ThreadExecutor, ignore_progress


def clips(seed, count, around=0.0, spread=1.0):
    vectors = around + spread * np.random.default_rng(seed).normal(size=(count, 2, 768))
    vectors /= np.linalg.norm(vectors, axis=2, keepdims=True)
    return {f"{seed}/{index}": clip for index, clip in enumerate(vectors.astype(np.float32))}


def kind(seed):
    return np.random.default_rng(1000 + seed).normal(size=768)


def test_only_clips_and_stills_in_label_folders_are_examples():
    wanted = {"goal": ["goal/a.mp4", "goal/day 2/b.JPG"], "弧": ["弧/a.gif", "弧/b.webp"]}
    others = ["top.mp4", "goal/notes.txt", "goal/._a.mp4", ".cache/a.mp4", "__MACOSX/a/b.mp4"]
    assert labelled_files([*others, *wanted["弧"], *wanted["goal"]]) == wanted


@pytest.mark.parametrize(
    ("paths", "message"),
    [
        (["a.mp4", "goal/1.mp4", "goal/2.mp4"], "two labels or more"),
        (["save/1.mp4", "goal/1.mp4", "goal/2.mp4"], "only one example of save"),
        ([f"{n}/a.mp4" for n in range(201)], "201 labels"),
        ([f"{n % 2}/{n}.mp4" for n in range(20_001)], "20,001 examples"),
    ],
)
def test_a_folder_that_cannot_be_learnt_is_refused(paths, message):
    with pytest.raises(InvalidArgumentError, match=message):
        labelled_files(paths)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 20)), min_size=1))
def test_copies_share_a_fold(examples):
    truth, groups = np.array(examples).T
    folds = deal_folds(truth, groups)
    assert len(set(zip(groups, folds, strict=True))) == len(set(groups))


def test_distinct_labels_are_learnt_without_promising_certainty():
    trained = fit_head({f"my {n}": clips(n, 5, kind(n)) for n in range(3)}, ignore_progress)
    assert trained.per_label == {f"my {n}": (5, 5) for n in range(3)}
    assert (trained.accuracy, trained.balanced_accuracy, trained.warnings) == (1, 1, ())
    verdict = trained.head.verdict(clips(9, 1, kind(1))["9/0"])
    assert 0.7 < verdict.probabilities["my 1"] < 0.999


def test_copies_of_meaningless_examples_earn_neither_accuracy_nor_confidence():
    def twice(own):
        return own | {f"copy of {path}": clip for path, clip in own.items()}

    trained = fit_head({f"my {n}": twice(clips(n, 12)) for n in range(4)}, ignore_progress)
    assert trained.accuracy < 0.45
    assert "48 of the 96 examples repeat another" in trained.warnings[0]
    assert max(trained.head.verdict(clips(9, 1)["9/0"]).probabilities.values()) < 0.45


def test_one_clip_copied_is_refused_but_a_fixed_camera_is_only_warned_of():
    one = clips(0, 1)["0/0"]
    with pytest.raises(InvalidArgumentError, match="examples of a are copies"):
        fit_head({"a": {"1": one, "2": one}, "b": clips(1, 2)}, ignore_progress)
    trained = fit_head({"a": clips(0, 3, kind(0), 0.05), "b": clips(1, 2)}, ignore_progress)
    assert "of a look alike" in trained.warnings[0]


def test_a_clip_under_two_labels_is_named():
    first = clips(0, 5)
    trained = fit_head({"a": first, "b": clips(1, 5) | {"b/x": first["0/2"]}}, ignore_progress)
    assert trained.warnings == ("Files that look the same have different labels: 0/2, b/x.",)


def test_our_labels_are_known_in_everyday_spellings():
    assert kin("Free_Kicks", LABELS) == ("free kick",)
    assert kin("offside", LABELS) == ("off side",)
    assert "red card" in kin("cards", LABELS)
    assert kin("nutmeg", LABELS) == ()


def test_a_known_label_keeps_scenes_that_its_examples_did_not_show():
    scenes = default_head().scenes

    def showing(label):
        words = scenes.detector.weight[:, scenes.meanings[:, LABELS.index(label)].argmax()]
        return 0.2 * words[None] / np.linalg.norm(words)

    head = fit_head({"injury": clips(0, 2), "Corners": clips(1, 2)}, ignore_progress).head
    lead = [head.logits(showing(label)) @ [1, -1] for label in ("injury", "corner")]
    assert lead[0] > 0 > lead[1]


def test_a_folder_is_learnt_and_what_cannot_be_read_is_named(tmp_path):
    encoder = SiglipEncoder(Settings.from_environment().encoder_folder)
    folder = {"bars/0.mp4": make_clip(tmp_path / "0.mp4", Recipe(frames=1))}
    folder["bars/1.mp4"] = make_clip(tmp_path / "1.mp4", Recipe(frames=2, first_number=1365))
    for n in range(4):
        source = folder[f"noise/{n}.png"] = FileSource(tmp_path / f"{n}.png", f"{n}.png")
        grain = np.random.default_rng(n).integers(0, 256, (20 + 20 * n, 60, 3), np.uint8)
        Image.fromarray(grain).save(source.path)
    unseen = folder.pop("noise/3.png")
    folder["noise/2.png"].path.write_text("damaged")

    trained = train_head(folder, encoder, ThreadExecutor(1), ignore_progress)
    assert trained.per_label == {"bars": (2, 2), "noise": (2, 2)}
    assert trained.warnings[0].startswith("Left out noise/2.png")
    pictures = squeezed(read_clip(unseen, 1).pictures, trained.head.picture)
    verdict = trained.head.verdict(encoder.embed(pictures))
    assert verdict.label == "noise"
    assert verdict.certainty is not Certainty.NOT_SOCCER

    del folder["noise/1.png"]
    with pytest.raises(InvalidArgumentError, match=r"noise/2\.png cannot be read"):
        train_head(folder, encoder, ThreadExecutor(1), ignore_progress)
