import subprocess
import sys

import numpy as np
import pytest
from transformers import Dinov2Config, Dinov2Model, SiglipVisionConfig, SiglipVisionModel

from touchline.embedding.catalog import ENCODERS, Encoders
from touchline.errors import FailedPreconditionError, InvalidArgumentError
from touchline.settings import Settings

PICTURES = np.random.default_rng(0).integers(0, 256, (3, 112, 112, 3), np.uint8)
TINY = {"hidden_size": 24, "intermediate_size": 8, "num_hidden_layers": 1}


@pytest.mark.parametrize("name", ENCODERS)
def test_a_picture_has_one_unit_vector_whatever_its_batch(name):
    encoder = Encoders(Settings.from_environment().encoder_folder)(name)
    together = encoder.embed(PICTURES)
    assert np.linalg.norm(together, axis=1) == pytest.approx(1)
    assert encoder.embed(PICTURES[1:2])[0] == pytest.approx(together[1], abs=1e-5)


@pytest.mark.parametrize("name", ENCODERS)
@pytest.mark.parametrize("folder_is", ["missing", "empty", "another model", "damaged"])
def test_a_folder_without_the_right_weights_is_refused(name, folder_is, tmp_path):
    if folder_is in ("another model", "damaged"):
        if name == "dinov2":
            Dinov2Model(Dinov2Config(**TINY)).save_pretrained(tmp_path)
        else:
            SiglipVisionModel(SiglipVisionConfig(**TINY)).save_pretrained(tmp_path)
    if folder_is == "damaged":
        (tmp_path / "model.safetensors").write_bytes(b"cut short")
    folder = tmp_path / "missing" if folder_is == "missing" else tmp_path
    with pytest.raises(FailedPreconditionError, match=rf"does not hold \w+/{name}"):
        Encoders(folder, folder)(name).embed(PICTURES)


def test_each_encoder_is_made_once_and_others_are_refused():
    encoders = Encoders()
    assert encoders("dinov2") is encoders("dinov2") is not encoders("siglip2")
    with pytest.raises(InvalidArgumentError, match="use siglip2 or dinov2"):
        encoders("clip")


def test_the_catalog_does_not_import_numpy():
    check = "import sys, touchline.embedding.catalog; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
