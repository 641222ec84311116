import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from touchline.classification.classifier import Certainty
from touchline.classification.clips import read_clip, squeezed
from touchline.classification.heads import files
from touchline.classification.heads.files import default_head, encode_head, read_head
from touchline.classification.heads.linear import Linear
from touchline.classification.labels import LABELS
from touchline.embedding.siglip import SiglipEncoder
from touchline.errors import FailedPreconditionError, InvalidArgumentError
from touchline.media.pictures import Size
from touchline.media.source import FileSource
from touchline.settings import Settings
from touchline.summarization.style import Fitted
from touchline.summarization.styles.files import encode_style

HEAD = default_head()


def unit_vectors(seed, frames):
    vectors = np.random.default_rng(seed).normal(size=(frames, 768))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@pytest.fixture(scope="module")
def verdict_on():
    encoder = SiglipEncoder(Settings.from_environment().encoder_folder)
    return lambda pictures: HEAD.verdict(encoder.embed(squeezed(pictures, HEAD.picture)))


@settings(max_examples=25)
@given(st.integers(0, 999), st.integers(1, 30))
def test_probabilities_cover_the_labels_best_first(seed, frames):
    chances = HEAD.verdict(unit_vectors(seed, frames)).probabilities
    assert sorted(chances) == sorted(LABELS)
    assert list(chances.values()) == sorted(chances.values(), reverse=True)
    assert sum(chances.values()) == pytest.approx(1)


def test_a_still_means_the_same_however_often_it_is_repeated():
    still = unit_vectors(0, 1)
    assert HEAD.logits(np.repeat(still, 16, axis=0)) == pytest.approx(HEAD.logits(still), abs=1e-5)


@settings(max_examples=25)
@given(st.integers(0, 999), st.integers(1, 9), st.sampled_from(LABELS))
def test_the_gradient_is_the_slope_of_the_logit(seed, frames, label):
    weight = np.random.default_rng(seed).normal(size=HEAD.readout.weight.shape)
    head = replace(HEAD, readout=Linear(weight, HEAD.readout.bias))
    vectors, step = unit_vectors(seed, frames), 1e-3 * unit_vectors(seed + 1, frames)
    rise = (head.logits(vectors + step) - head.logits(vectors - step))[LABELS.index(label)]
    assert (head.gradient(vectors, label) * step).sum() == pytest.approx(rise / 2, 0.02, 5e-6)


def test_a_head_survives_its_file():
    head = replace(HEAD, off_topic=("var",))
    again, vectors = read_head(encode_head(head), "a"), unit_vectors(0, 4)
    assert again.verdict(vectors) == head.verdict(vectors)
    assert (again.picture, again.off_topic) == (head.picture, ("var",))


@pytest.mark.parametrize(
    "data",
    [
        b"",
        encode_head(HEAD)[:-9],
        encode_style(Fitted("transformer", {"a": np.ones(1)}, {}, {})),
        encode_head(replace(HEAD, labels=LABELS[1:])),
        encode_head(replace(HEAD, labels=("goal",) * len(LABELS))),
        encode_head(replace(HEAD, picture=Size(16_000, 112))),
        encode_head(replace(HEAD, readout=HEAD.readout.scaled(np.nan))),
    ],
    ids=["empty", "cut short", "style", "misfit", "repeated labels", "huge picture", "nan"],
)
def test_other_files_are_refused(data):
    with pytest.raises(InvalidArgumentError, match=r"x\.safetensors is not a classifier"):
        read_head(data, "x.safetensors")


def test_a_newer_file_asks_for_an_upgrade(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(files, "FORMAT", files.FORMAT + 1)
        data = encode_head(HEAD)
    with pytest.raises(FailedPreconditionError, match="upgrade"):
        read_head(data, "a")


def test_noise_and_blank_pictures_are_not_soccer(verdict_on):
    noise = np.random.default_rng(0).integers(0, 256, (1, 224, 224, 3), np.uint8)
    for pictures in (noise, np.zeros_like(noise), np.full_like(noise, (40, 160, 50))):
        assert verdict_on(pictures).certainty is Certainty.NOT_SOCCER


@pytest.mark.parametrize(
    ("file", "label"),
    [
        ("event_clips/foul/f1.mp4", "foul with no card"),
        ("soccernet_v1_gifs/card/Card5.gif", "yellow card"),
        ("stills_events/corner/039025.jpg", "corner"),
    ],
)
def test_plain_incidents_are_named(file, label, footage, verdict_on):
    verdict = verdict_on(read_clip(FileSource(footage / file, file), 4).pictures)
    assert verdict.label == label
    assert verdict.certainty is not Certainty.NOT_SOCCER


def test_what_a_client_imports_needs_no_numpy():
    heads = "touchline.classification.heads"
    check = f"import sys, {heads}.examples, {heads}.settings; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
