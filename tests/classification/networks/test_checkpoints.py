import json
from pathlib import Path

import pytest
import torch
from safetensors.torch import save_file

from tests.classification.networks.small import load_small, noise, saved, shapes, small_state
from touchline.classification.catalog import load_classifier
from touchline.classification.networks.published import PUBLISHED
from touchline.errors import InvalidArgumentError
from touchline.media.source import FileSource
from touchline.storage import checkpoints

PROBE = "siglip_model.head.probe"


@pytest.fixture
def halves(tmp_path):
    state = small_state("soccermaster")
    head = {key: state.pop(key) for key in list(state) if key.startswith(("class", "transformer"))}
    return saved(tmp_path / "backbone.pt", state), saved(tmp_path / "head.pt", head)


def test_the_full_size_networks_have_the_published_keys_and_shapes(golden):
    keys = json.loads((golden / "matchvision_keys.json").read_bytes())["keys"]
    published = {key.removeprefix("module."): told["shape"] for key, told in keys.items()}
    assert shapes(PUBLISHED["matchvision"]) == published
    files = json.loads((golden / "soccermaster_keys.json").read_bytes())
    published = files["backbone.pt"] | files["CaptionClassification.pt"]
    assert shapes(PUBLISHED["soccermaster"]) == published


def test_soccermasters_files_load_in_either_order(halves):
    one, other = (load_small("soccermaster", *files) for files in (halves, halves[::-1]))
    assert one.classify([noise(0)]) == other.classify([noise(0)])


def test_one_of_soccermasters_files_twice_is_refused(halves):
    with pytest.raises(InvalidArgumentError, match=r"30 tensors such as 'classifier.bias' are mis"):
        load_small("soccermaster", halves[0], halves[0])


def test_a_training_checkpoint_and_safetensors_in_half_precision_load_alike(tmp_path):
    state = {key: tensor.half() for key, tensor in small_state("matchvision").items()}
    save_file(state, tmp_path / "bare")
    training = {
        "epoch": 3,
        "state_dict": {f"module.{key}": tensor.float() for key, tensor in state.items()},
        "optimizer": torch.optim.AdamW([torch.zeros(1)]).state_dict(),
    }
    files = saved(tmp_path / "a.pth", training), FileSource(tmp_path / "bare", "bare")
    one, other = (load_small("matchvision", file).classify([noise(0)])[0] for file in files)
    assert one.probabilities == pytest.approx(other.probabilities)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda state: state.pop(PROBE), f"'{PROBE}' is missing"),
        (lambda state: state.update(extra=torch.zeros(1)), "'extra' is not expected"),
        (lambda state: state.update({PROBE: torch.zeros(3)}), r"shape \(3,\), not \(1, 1, 16\)"),
        (lambda state: state[PROBE].fill_(torch.nan), "probe' does not hold finite"),
        (lambda state: state.update({PROBE: state[PROBE].int()}), "probe' does not hold finite"),
        (lambda state: state.update({PROBE: "text"}), "holds no state dict"),
        (lambda state: state.update({PROBE: Path()}), "pickles 'pathlib"),
    ],
)
def test_a_wrong_checkpoint_is_told_what_does_not_fit(change, complaint, tmp_path):
    change(state := small_state("matchvision"))
    with pytest.raises(InvalidArgumentError, match=rf"wrong\.pth.*{complaint}"):
        load_small("matchvision", saved(tmp_path / "wrong.pth", state))


def test_the_other_models_checkpoint_is_told_which_file_to_give(halves):
    with pytest.raises(InvalidArgumentError, match=r"not fit MatchVision.*pretrained_class"):
        load_classifier("matchvision", halves[:1])


@pytest.mark.parametrize("save", [torch.save, save_file])
@pytest.mark.parametrize("kept", [0, 5, 1000, -100])
def test_a_file_that_is_cut_short_is_refused(save, kept, tmp_path):
    save(small_state("matchvision"), path := tmp_path / "cut")
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(InvalidArgumentError, match="cut is cut short"):
        load_small("matchvision", FileSource(path, "cut"))


@pytest.mark.parametrize("save", [torch.save, save_file])
def test_a_file_over_the_limit_is_refused(save, tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "MAX_CHECKPOINT_BYTES", 1000)
    save(small_state("matchvision"), path := tmp_path / "large")
    with pytest.raises(InvalidArgumentError, match="large holds over"):
        load_small("matchvision", FileSource(path, "large"))
