import subprocess
import sys

import numpy as np
import pytest
import torch
from safetensors.torch import save_file

from tests.classification.networks.small import noise
from touchline.classification.catalog import check_weights, load_classifier
from touchline.classification.classifier import Clip, Method
from touchline.classification.clips import squeezed
from touchline.classification.heads.files import default_head, encode_head
from touchline.classification.networks import headed
from touchline.embedding.siglip import SiglipEncoder
from touchline.errors import FailedPreconditionError, InvalidArgumentError
from touchline.media.source import FileSource
from touchline.settings import Settings

FOLDER = Settings.from_environment().encoder_folder


@pytest.fixture(scope="module")
def default():
    return load_classifier("default", [], siglip2_folder=FOLDER)


def test_the_default_sees_the_vectors_that_its_head_was_fitted_to(default):
    clip, head = noise(0, frames=2), default_head()
    wanted = head.verdict(SiglipEncoder(FOLDER).embed(squeezed(clip.pictures, head.picture)))
    (verdict,) = default.classify([clip])
    assert verdict.probabilities == pytest.approx(wanted.probabilities, abs=1e-4)
    assert verdict.certainty == wanted.certainty


def test_a_repeated_frame_is_computed_once_and_explained_each_time(default):
    clip, seen = Clip(noise(0, frames=2).pictures[[1, 1, 0, 1]], (0, 0, 1, 2)), []
    with default.tower.register_forward_pre_hook(lambda _, given: seen.append(len(given[0]))):
        _, found = default.explain(clip, "Yellow-Card", Method.CHEFER)
    assert (seen, found.label) == ([2], "yellow card")
    assert [np.array_equal(found.maps[0], each) for each in found.maps] == [True, True, False, True]


def test_a_still_has_frames_of_equal_weight(default):
    still = Clip(noise(0, frames=1).pictures[[0] * 4], (0,) * 4)
    assert default.explain(still, None, Method.FOCUSED)[1].frame_weights.tolist() == [1] * 4


def test_a_trained_head_shares_the_defaults_tower(default, tmp_path, monkeypatch):
    (path := tmp_path / "mine").write_bytes(encode_head(default_head()))
    files = [FileSource(path, "mine")]
    assert load_classifier("default", files, siglip2_folder=FOLDER).tower is default.tower
    monkeypatch.setattr(headed, "MAX_HEAD_BYTES", 100)
    with pytest.raises(InvalidArgumentError, match=r"mine is too large.*name its model"):
        load_classifier("default", files)


@pytest.mark.parametrize("model", ["default", "siglip"])
@pytest.mark.parametrize("folder_is", ["empty", "another model", "damaged"])
def test_a_folder_without_googles_weights_is_refused(model, folder_is, tmp_path):
    if folder_is == "another model":
        save_file({"weight": torch.zeros(1)}, tmp_path / "model.safetensors")
    if folder_is == "damaged":
        (tmp_path / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(FailedPreconditionError, match="does not hold google/siglip"):
        load_classifier(model, [], siglip2_folder=tmp_path, siglip_folder=tmp_path)


@pytest.mark.parametrize(
    ("model", "count", "complaint"),
    [
        ("clip", 0, "use one of: default, siglip, matchvision, soccermaster"),
        ("default", 2, "got 2 files of weights; give none, or one"),
        ("siglip", 1, "got one file of weights; give none"),
        ("matchvision", 0, "got no file of weights; give pretrained_classification.pth"),
        ("soccermaster", 1, "give backbone.pt and CaptionClassification.pt"),
    ],
)
def test_each_model_says_which_files_it_takes(model, count, complaint):
    with pytest.raises(InvalidArgumentError, match=complaint):
        check_weights(model, count)


def test_the_catalog_does_not_import_numpy():
    check = "import sys, touchline.classification.catalog; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
