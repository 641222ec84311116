"""From what a pass forward and back shows to each method's maps and frame weights."""

from dataclasses import dataclass

import torch
from torch import Tensor

from touchline.classification.classifier import Attribution, Method, Verdict
from touchline.classification.networks.readout import Readout


@dataclass(frozen=True)
class Evidence:
    """Every tensor's first axis is the clip's frames. The last four are those of `Relevance`."""

    verdict: Verdict
    label: str
    readout: Readout
    vectors: Tensor
    pooled: Tensor
    relayed: Tensor
    attended: Tensor
    temporal: Tensor


def attribution(evidence: Evidence, method: Method) -> Attribution:
    weights = frame_weights(evidence, method)
    maps = patch_maps(evidence, method) * weights[:, None, None]
    return Attribution(evidence.label, method, maps.numpy(force=True), weights.numpy(force=True))


def patch_maps(evidence: Evidence, method: Method) -> Tensor:
    """Each frame's, from 0 to 1. A map with no contrast is all 0."""
    if method == Method.FOCUSED:
        # SigLIP parks its attention on a few blank patches, which outshine the players in
        # Chefer's maps. Relevance for each unit of attention is blind to them.
        maps = evidence.relayed / evidence.attended
    else:
        maps = evidence.pooled + evidence.relayed
    raised = maps - maps.amin((1, 2), keepdim=True)
    return (raised / raised.amax((1, 2), keepdim=True)).nan_to_num()


def frame_weights(evidence: Evidence, method: Method) -> Tensor:
    match method:
        case Method.CHEFER:
            weights = torch.ones_like(evidence.temporal)
        case Method.CHEFER_T:
            weights = 1 + evidence.temporal
        case Method.FOCUSED:
            weights = _chances_alone(evidence)
    return (weights / weights.max()).float()


def _chances_alone(evidence: Evidence) -> Tensor:
    """The label's probability when the readout is shown one frame's vector and no other."""
    verdicts = map(evidence.readout.verdict, evidence.vectors[:, None])
    chances = [verdict.probabilities[evidence.label] for verdict in verdicts]
    exact = evidence.vectors.new_tensor(chances, dtype=torch.float64)
    return exact.clamp(min=torch.finfo(exact.dtype).tiny)
