import numpy as np
import pytest
from transformers import SiglipVisionConfig, SiglipVisionModel

from touchline.embedding.siglip import SiglipEncoder
from touchline.errors import FailedPreconditionError
from touchline.settings import Settings

PICTURES = np.random.default_rng(0).integers(0, 256, (3, 32, 48, 3), np.uint8)


def test_a_picture_has_one_unit_vector_whatever_its_batch():
    encoder = SiglipEncoder(Settings.from_environment().encoder_folder)
    together = encoder.embed(PICTURES)
    assert np.linalg.norm(together, axis=1) == pytest.approx(1)
    assert encoder.embed(PICTURES[1:2])[0] == pytest.approx(together[1], abs=1e-5)


@pytest.mark.parametrize("folder_is", ["missing", "empty", "another model", "damaged"])
def test_a_folder_without_the_right_weights_is_refused(folder_is, tmp_path):
    if folder_is in ("another model", "damaged"):
        tiny = SiglipVisionConfig(hidden_size=24, intermediate_size=8, num_hidden_layers=1)
        SiglipVisionModel(tiny).save_pretrained(tmp_path)
    if folder_is == "damaged":
        (tmp_path / "model.safetensors").write_bytes(b"cut short")
    encoder = SiglipEncoder(tmp_path / "missing" if folder_is == "missing" else tmp_path)
    with pytest.raises(FailedPreconditionError, match="does not hold google/siglip2"):
        encoder.embed(PICTURES)
