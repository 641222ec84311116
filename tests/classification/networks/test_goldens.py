"""Against the outputs of the SoccerLens authors' own code."""

import numpy as np
import pytest

from tests.classification.networks.seeded import golden_matchvision
from tests.classification.networks.small import saved
from touchline.classification.attribution.methods import attribution
from touchline.classification.catalog import load_classifier
from touchline.classification.classifier import Clip, Method
from touchline.classification.networks.tower import Trace


@pytest.fixture
def reference(golden):
    return np.load(golden / "chefer_reference.npz")


def assert_maps_match(evidence, method, wanted):
    errors = np.abs(attribution(evidence, method).maps - wanted).max(axis=(1, 2))
    assert (errors < 1e-4 * np.ptp(wanted, axis=(1, 2))).all()


def test_siglip(reference):
    siglip = load_classifier("siglip", [])
    assert siglip.labels == tuple(reference["labels"])
    found = siglip.evidence(Clip(reference["frames"], tuple(range(6))), str(reference["target"]))
    cosines = siglip.readout.cosines(found.vectors).numpy(force=True)
    assert cosines == pytest.approx(reference["siglip_cosines"], abs=1e-6)
    ranked = reference["labels"][np.argsort(-reference["siglip_cosines"])]
    assert list(found.verdict.probabilities) == list(ranked)
    for method in (Method.CHEFER, Method.CHEFER_T):
        assert_maps_match(found, method, reference["siglip_maps"])


@pytest.mark.cluster
def test_matchvision(golden, reference, tmp_path):
    file = saved(tmp_path / "seeded.pth", {"state_dict": golden_matchvision(golden)})
    matchvision = load_classifier("matchvision", [file])
    file.path.unlink()
    clip = Clip(np.concatenate([reference["frames"]] * 5), tuple(range(30)))
    found = matchvision.evidence(clip, str(reference["target"]))
    logits = matchvision.readout.logits(found.vectors, Trace()).numpy(force=True)
    assert logits == pytest.approx(reference["matchvision_logits"], abs=1e-5)
    assert_maps_match(found, Method.CHEFER, reference["matchvision_maps"])
    assert_maps_match(found, Method.CHEFER_T, reference["matchvision_maps_t"])
    weights = attribution(found, Method.CHEFER_T).frame_weights
    assert weights == pytest.approx(reference["matchvision_temporal_weights"], abs=1e-5)
