"""State dicts with the published keys, and seeded values where the weights are out of reach."""

import json
import zlib

import numpy as np
import torch
from safetensors.torch import load_file

from touchline.classification.networks.zero_shot import SIGLIP


def seeded(key, shape, spread=0.03):
    """The recipe that the SoccerLens goldens were computed with."""
    values = np.random.default_rng(zlib.crc32(key.encode())).standard_normal(shape) * spread
    is_gain = not shape or (len(shape) == 1 and key.endswith(".weight"))
    return torch.tensor(values + is_gain, dtype=torch.float32)


def golden_matchvision(golden):
    """SigLIP's published weights, with seeded temporal blocks and classifier."""
    keys = json.loads((golden / "matchvision_keys.json").read_text(encoding="utf-8"))["keys"]
    siglip = load_file(SIGLIP.located(None) / "model.safetensors")
    return {
        key: seeded(key, told["shape"]) if told["source"] == "seeded" else siglip[told["source"]]
        for key, told in keys.items()
    }
