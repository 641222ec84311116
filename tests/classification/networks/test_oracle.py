from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.classification.networks import oracle
from tests.classification.networks.small import (
    LAYOUTS,
    SMALL,
    load_small,
    noise,
    saved,
    small_state,
)
from touchline.classification.classifier import Method
from touchline.classification.labels import LABELS
from touchline.classification.networks import tower
from touchline.classification.networks.layers import Mlp
from touchline.errors import InvalidArgumentError


@pytest.fixture(scope="module", params=SMALL)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def classifier(name, tmp_path_factory):
    return load_small(name, saved(tmp_path_factory.mktemp(name) / "all.pt", small_state(name)))


@pytest.mark.parametrize("recomputing", [False, True])
@pytest.mark.parametrize("label", ["var", "goal"])
def test_both_methods_match_the_oracle(name, classifier, label, recomputing, monkeypatch):
    if recomputing:
        monkeypatch.setattr(tower, "MAX_KEPT_BYTES", 0)
    clip, model = noise(0), oracle.Model(small_state(name), LAYOUTS[name])
    logits, maps, weights = oracle.chefer_t(model, clip.pictures, LABELS.index(label))
    assert weights.min() < 0.999  # or the weights would match by doing nothing

    verdict, timed = classifier.explain(clip, label, Method.CHEFER_T)
    chances = [verdict.probabilities[each] for each in LABELS]
    assert chances == pytest.approx(torch.tensor(logits).softmax(0).numpy(), abs=1e-5)
    assert timed.frame_weights == pytest.approx(weights, abs=1e-5)
    assert np.abs(timed.maps - maps * weights[:, None, None]).max() < 1e-4
    assert np.abs(classifier.explain(clip, label, Method.CHEFER)[1].maps - maps).max() < 1e-4


@settings(max_examples=5)
@given(seed=st.integers(0, 99), method=st.sampled_from(Method))
def test_an_explanation_keeps_the_contract(classifier, seed, method):
    clip = noise(seed)
    verdict, found = classifier.explain(clip, None, method)
    assert verdict == classifier.classify([noise(100), clip])[1]
    assert list(verdict.probabilities.values()) == sorted(verdict.probabilities.values())[::-1]
    assert (found.label, found.method) == (verdict.label, method)
    assert found.maps.dtype == found.frame_weights.dtype == np.float32
    assert found.frame_weights.max() == 1
    assert found.maps.min() == 0
    assert found.maps.max(axis=(1, 2)) == pytest.approx(found.frame_weights)


def test_threads_share_a_model_and_leave_no_gradient_on_it(classifier):
    def work(seed):
        clip = noise(seed)
        return classifier.classify([clip]), classifier.explain(clip, None, Method.CHEFER_T)[1].maps

    with ThreadPoolExecutor(3) as threads:
        together = list(threads.map(work, range(3)))
    for seed, (verdicts, maps) in enumerate(together):
        alone, maps_alone = work(seed)
        assert verdicts[0].probabilities == pytest.approx(alone[0].probabilities, abs=1e-6)
        assert np.abs(maps - maps_alone).max() < 1e-5
    assert all(weight.grad is None for weight in classifier.tower.parameters())


def test_an_unknown_label_or_frame_count_is_refused(classifier):
    with pytest.raises(InvalidArgumentError, match=r"no label 'dive'.*var, end of half game"):
        classifier.explain(noise(0), "dive", Method.CHEFER)
    with pytest.raises(InvalidArgumentError, match="cannot take 2 frames; give it 5"):
        classifier.classify([noise(0, frames=2)])


@given(st.floats(-200, 200))
def test_the_fast_gelu_has_the_value_and_slope_of_torchs(value):
    mlp = Mlp(1)
    for layer in (mlp.fc1, mlp.fc2):
        torch.nn.init.ones_(layer.weight), torch.nn.init.zeros_(layer.bias)
    x = torch.tensor([value], requires_grad=True)
    ours, theirs = mlp(x) / 4, torch.nn.functional.gelu(x, approximate="tanh")
    torch.testing.assert_close(ours, theirs)
    torch.testing.assert_close(torch.autograd.grad(ours, x), torch.autograd.grad(theirs, x))
