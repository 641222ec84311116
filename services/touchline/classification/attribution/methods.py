"""The methods share their maps, and differ in how they weigh the frames."""

from dataclasses import dataclass

import torch
from torch import Tensor

from touchline.classification.classifier import Attribution, Method, Verdict
from touchline.classification.networks.readout import Readout


@dataclass(frozen=True)
class Evidence:
    """What a pass forward and back shows. Every tensor's first axis is the clip's frames."""

    verdict: Verdict
    label: str
    readout: Readout
    vectors: Tensor
    gradients: Tensor
    """Of the label's logit, by the vectors."""
    maps: Tensor
    strengths: Tensor
    """Each map's sum, before it was scaled."""
    temporal_weights: Tensor


def attribution(evidence: Evidence, method: Method) -> Attribution:
    weights = frame_weights(evidence, method)
    maps = evidence.maps * weights[:, None, None]
    return Attribution(evidence.label, method, maps.numpy(force=True), weights.numpy(force=True))


def frame_weights(evidence: Evidence, method: Method) -> Tensor:
    match method:
        case Method.CHEFER:
            return torch.ones_like(evidence.temporal_weights)
        case Method.CHEFER_T:
            return evidence.temporal_weights
        case Method.FOCUSED:
            return evidence.strengths / evidence.strengths.max()
