from fractions import Fraction

import numpy as np
import pytest
import torch
from omegaconf import OmegaConf

from tests.summarization.transformer.authors import outputs, proposals, saved, state_dict
from touchline.errors import InvalidArgumentError
from touchline.summarization.styles.files import decode_style, encode_style
from touchline.summarization.styles.transformer.checkpoints import read_checkpoint
from touchline.summarization.styles.transformer.recipe import AUTHORS
from touchline.summarization.styles.transformer.style import TransformerStyle


def lightning(state):
    group = {"lr": 1e-3, "betas": OmegaConf.create([0.9, 0.999]), "params": [0]}
    return {
        "epoch": 31,
        "pytorch-lightning_version": "2.3.3",
        "state_dict": state,
        "callbacks": {"ModelCheckpoint": {"best_model_score": torch.tensor(0.2)}},
        "optimizer_states": [{"state": {0: {"step": torch.tensor(9.0)}}, "param_groups": [group]}],
    }


@pytest.mark.parametrize(
    ("sizes", "wrap"),
    [
        ({"features": 1408, "width": 256, "feed_forward": 2048}, lightning),
        ({"features": 256, "width": 256}, lightning),
        ({"features": 24, "layers": 3}, dict),
    ],
    ids=["giant", "no projection", "bare and deeper"],
)
def test_a_checkpoint_proposes_what_the_authors_network_would(sizes, wrap):
    state = state_dict(**sizes)
    features = np.random.default_rng(1).normal(size=(290, sizes["features"])).astype(np.float16)
    scores, _ = outputs(state, features)
    state["head.cls.bias"] -= np.log(scores / (1 - scores)).mean()
    expected = proposals(*outputs(state, features))

    fitted = read_checkpoint(saved(wrap(state)), "giant.ckpt")
    style = TransformerStyle(decode_style(encode_style(fitted), "giant.safetensors"))
    found = [(2 * s.start, 2 * s.end - 1, s.score) for s in style.propose(features, 0)]

    assert style.encoder == AUTHORS
    assert len(expected) > 10
    np.testing.assert_allclose(found, expected, atol=1e-4)


def test_a_checkpoint_may_have_no_offsets_head_and_be_in_half_precision():
    state = {key: value.half() for key, value in state_dict(offsets=False).items()}
    fitted = read_checkpoint(saved(state), "cls.pth")
    assert fitted.settings["recipe"]["offsets"] is False
    assert {tensor.dtype for tensor in fitted.tensors.values()} == {np.dtype("float32")}


@pytest.mark.parametrize(
    ("key", "value", "complaint"),
    [
        ("head.fc.3.bias", None, "'head.fc.3.bias' is missing"),
        ("encoder.pos_encoder.inv_freq", None, "inv_freq is missing"),
        ("encoder.pos_encoder.inv_freq", torch.ones(16), "another positional encoding"),
        ("head.ctr.weight", torch.ones(1, 32), "'head.ctr.weight' is not expected"),
        ("head.cls.weight", torch.ones(3, 32), r"weight' has the shape \(3, 32\), not"),
        ("head.cls.bias", torch.tensor([torch.nan]), "'head.cls.bias' does not hold finite"),
        ("head.cls.bias", torch.tensor([1]), "'head.cls.bias' does not hold finite"),
        ("head.cls.bias", [0.5], "holds no state dict"),
        ("dim_reduction.weight", torch.ones(32), r"dim_reduction.weight has the shape \(32,\)"),
        ("dim_reduction.weight", torch.ones(30, 24), "does not divide into 8 heads"),
        ("dim_reduction.weight", torch.ones(1).expand(32, 10**9), "over 100,000,000 weights"),
        ("ratio", Fraction(1, 3), "pickles 'fractions.Fraction'"),
    ],
)
def test_what_does_not_fit_is_named(key, value, complaint):
    state = {k: v for k, v in {**state_dict(), key: value}.items() if v is not None}
    with pytest.raises(InvalidArgumentError, match=f"x.ckpt .*{complaint}"):
        read_checkpoint(saved(lightning(state)), "x.ckpt")


def test_a_damaged_file_is_refused_and_torch_is_left_as_it_was():
    whole, allowed = saved(lightning(state_dict())), set(torch.serialization.get_safe_globals())
    for data in (b"", b"not a checkpoint", whole[:-100], whole[:200] + bytes(500) + whole[700:]):
        with pytest.raises(InvalidArgumentError, match=r"x\.ckpt is cut short, damaged"):
            read_checkpoint(data, "x.ckpt")
    read_checkpoint(whole, "x.ckpt")
    assert set(torch.serialization.get_safe_globals()) == allowed
