"""The default classifier, and those that users train: a small head on SigLIP 2's vectors."""

from dataclasses import dataclass
from pathlib import Path

from torch import Tensor
from torch.nn.functional import normalize

from touchline.classification.classifier import Verdict
from touchline.classification.heads.files import default_head, read_head
from touchline.classification.heads.head import Head
from touchline.classification.networks.siglip import pretrained_tower
from touchline.classification.networks.tower import Trace
from touchline.classification.networks.tower_classifier import TowerClassifier
from touchline.embedding.siglip import SiglipEncoder
from touchline.errors import InvalidArgumentError
from touchline.media.source import Source

MAX_HEAD_BYTES = 64 * 2**20


@dataclass(frozen=True)
class HeadReadout:
    head: Head

    @property
    def labels(self) -> tuple[str, ...]:
        return self.head.labels

    def verdict(self, vectors: Tensor) -> Verdict:
        return self.head.verdict(normalize(vectors).numpy(force=True))

    def target(self, vectors: Tensor, label: str, trace: Trace) -> Tensor:
        units = normalize(vectors)
        return (units * units.new_tensor(self.head.gradient(units.numpy(force=True), label))).sum()


def load_headed(file: Source | None, folder: Path | None) -> TowerClassifier:
    head = default_head() if file is None else _head_in(file)
    tower = pretrained_tower(SiglipEncoder.weights, folder)
    return TowerClassifier(tower, HeadReadout(head), head.picture)


def _head_in(file: Source) -> Head:
    with file.open() as stream:
        data = stream.read(MAX_HEAD_BYTES + 1)
    if len(data) > MAX_HEAD_BYTES:
        raise InvalidArgumentError(
            f"{file.name} is too large to be a trained classifier; for a MatchVision or "
            "SoccerMaster checkpoint, name its model too."
        )
    return read_head(data, file.name)
