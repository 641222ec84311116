"""MatchVision and SoccerMaster: one space-time transformer, in two sizes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import torch
from torch import Tensor, nn

from touchline.classification.classifier import Verdict
from touchline.classification.labels import LABELS
from touchline.classification.networks.layers import PostNormLayer
from touchline.classification.networks.readout import softmax_verdict
from touchline.classification.networks.tower import Sizes, Tower, Trace
from touchline.classification.networks.tower_classifier import TowerClassifier
from touchline.errors import InvalidArgumentError
from touchline.media.source import Source
from touchline.storage.checkpoints import read_tensors
from touchline.storage.weights import MisfitError, fill


@dataclass(frozen=True)
class Published:
    name: str
    sizes: Sizes
    readout_heads: int
    tower_prefix: str = ""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """What its files call each of the tower's parts, where that differs."""

    def in_file(self, key: str) -> str:
        owner, _, key = key.partition(".")
        part, dot, rest = key.partition(".")
        prefix = self.tower_prefix if owner == "tower" else ""
        return prefix + self.aliases.get(part, part) + dot + rest


PUBLISHED = {
    "matchvision": Published(
        "MatchVision",
        Sizes(timed_layers=12),
        readout_heads=8,
        tower_prefix="siglip_model.",
        aliases={
            "temporal_embedding": "temporal_positional_embedding",
            "encoder_blocks": "timesformer.resblocks",
            "post_norm": "post_layernorm",
        },
    ),
    "soccermaster": Published(
        "SoccerMaster",
        Sizes(width=1024, heads=16, layers=24, timed_layers=8, pixels=512),
        readout_heads=16,
    ),
}


class TransformerReadout(nn.Module):
    """Two layers of attention over the frames' vectors, then their mean."""

    labels: tuple[str, ...] = LABELS

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self._layers = [PostNormLayer(width, heads) for _ in range(2)]
        self.classifier_ln1, self.classifier_ln2 = nn.LayerNorm(width), nn.LayerNorm(width)
        self.transformer_encoder = nn.ModuleDict({"layers": nn.ModuleList(self._layers)})
        self.classifier = nn.Linear(width, len(LABELS))

    def logits(self, vectors: Tensor, trace: Trace) -> Tensor:
        tokens = self.classifier_ln1(vectors)[None]
        for layer in self._layers:
            tokens = layer(tokens, partial(trace.across_frames, slice(None)))
        logits: Tensor = self.classifier(self.classifier_ln2(tokens[0].mean(0)))
        return logits

    def verdict(self, vectors: Tensor) -> Verdict:
        return softmax_verdict(self.logits(vectors, Trace()))

    def target(self, vectors: Tensor, label: str, trace: Trace) -> Tensor:
        return self.logits(vectors, trace)[LABELS.index(label)]


class SpaceTimeNetwork(nn.Module):
    def __init__(self, model: Published) -> None:
        super().__init__()
        with torch.device("meta"):  # nothing is allocated, and no random number is drawn
            self.tower = Tower(model.sizes)
            self.readout = TransformerReadout(model.sizes.width, model.readout_heads)


def load_published(model: Published, files: Sequence[Source], remedy: str) -> TowerClassifier:
    tensors = {key: tensor for file in files for key, tensor in _tensors_in(file).items()}
    network = SpaceTimeNetwork(model)
    try:
        fill(network, tensors, model.in_file)
    except MisfitError as error:
        names = " and ".join(file.name for file in files)
        raise InvalidArgumentError(
            f"The weights in {names} do not fit {model.name} ({error}); {remedy}."
        ) from error
    return TowerClassifier(network.tower, network.readout)


def _tensors_in(source: Source) -> dict[str, torch.Tensor]:
    with source.open() as stream:
        return read_tensors(stream, source.name)
