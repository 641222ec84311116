"""MatchVision and SoccerMaster at a size that runs in milliseconds, with their published keys."""

from dataclasses import replace

import numpy as np
import torch

from tests.classification.networks import oracle
from tests.classification.networks.seeded import seeded
from touchline.classification.classifier import Clip
from touchline.classification.networks.published import PUBLISHED, SpaceTimeNetwork, load_published
from touchline.classification.networks.tower import Sizes
from touchline.media.source import FileSource

FRAMES = 5
SMALL = {
    "matchvision": replace(PUBLISHED["matchvision"], sizes=Sizes(16, 4, 2, 2, 224, FRAMES)),
    "soccermaster": replace(PUBLISHED["soccermaster"], sizes=Sizes(32, 4, 4, 2, 256, FRAMES)),
}
LAYOUTS = {
    "matchvision": replace(oracle.MATCHVISION, heads=4),
    "soccermaster": replace(oracle.SOCCERMASTER, heads=4, pixels=256),
}


def shapes(model):
    state = SpaceTimeNetwork(model).state_dict()
    return {model.in_file(key): list(tensor.shape) for key, tensor in state.items()}


def small_state(name):
    """Spread widely enough for every attention to be uneven, and to matter."""
    return {key: seeded(key, shape, 0.2) for key, shape in shapes(SMALL[name]).items()}


def saved(path, content):
    torch.save(content, path)
    return FileSource(path, path.name)


def load_small(name, *files):
    return load_published(SMALL[name], files, "give the published files")


def noise(seed, frames=FRAMES):
    pictures = np.random.default_rng(seed).integers(0, 256, (frames, 224, 224, 3), np.uint8)
    return Clip(pictures, tuple(range(frames)))
