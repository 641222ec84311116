"""Every classifier is a tower, which gives each frame a vector, under a readout."""

import threading
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import interpolate, one_hot

from touchline.classification.attribution.chefer import Relevance
from touchline.classification.attribution.methods import Evidence, attribution
from touchline.classification.classifier import Attribution, Clip, Method, Verdict, label_meant
from touchline.classification.clips import squeezed
from touchline.classification.networks.layers import PATCH
from touchline.classification.networks.readout import Readout
from touchline.classification.networks.tower import Tower, Trace
from touchline.errors import InvalidArgumentError
from touchline.media.pictures import Pictures, Size

_EXPLAINING = threading.Lock()  # one already uses every core, and more would only add memory


class TowerClassifier:
    def __init__(self, tower: Tower, readout: Readout, picture: Size | None = None) -> None:
        """`picture` is the size that the readout was fitted at, if it is not the tower's own."""
        self.tower, self.readout, self._picture = tower, readout, picture

    @property
    def labels(self) -> tuple[str, ...]:
        return self.readout.labels

    @torch.no_grad()
    def classify(self, clips: Sequence[Clip]) -> list[Verdict]:
        return [self.readout.verdict(self.vectors(clip.pictures)) for clip in clips]

    def explain(self, clip: Clip, label: str | None, method: Method) -> tuple[Verdict, Attribution]:
        evidence = self.evidence(clip, label)
        return evidence.verdict, attribution(evidence, method)

    @torch.no_grad()
    def vectors(self, pictures: Pictures) -> Tensor:
        distinct, order = self._distinct(pictures)
        vectors: Tensor = self.tower(self._pixels(distinct), Trace())
        return vectors[order]

    def evidence(self, clip: Clip, label: str | None) -> Evidence:
        """One pass forward and one back."""
        meant = None if label is None else label_meant(label, self.labels)
        distinct, order = self._distinct(clip.pictures)
        pixels = self._pixels(distinct)
        rows, columns = (side // PATCH for side in pixels.shape[2:])
        relevance = Relevance(len(distinct), rows * columns, pixels.device)
        with _EXPLAINING, torch.enable_grad():
            computed = self.tower(pixels, relevance)
            vectors = computed.detach()[order]
            verdict = self.readout.verdict(vectors)
            meant = meant or verdict.label
            target = self.readout.target(vectors.requires_grad_(), meant, relevance)
            (gradients,) = torch.autograd.grad(target, vectors)
            copies = one_hot(torch.tensor(order)).to(gradients).T
            computed.backward(copies @ gradients / copies.sum(1, keepdim=True))  # their mean
        pooled, relayed, attended = (
            by_patch[order].view(-1, rows, columns)
            for by_patch in (relevance.pooled, relevance.relayed, relevance.attended)
        )
        temporal = relevance.temporal.mean((0, 1))[order]
        return Evidence(
            verdict, meant, self.readout, vectors.detach(), pooled, relayed, attended, temporal
        )

    def _distinct(self, pictures: Pictures) -> tuple[Pictures, list[int]]:
        """The pictures to compute, and which of them each frame is."""
        sizes = self.tower.sizes
        if sizes.timed_layers:
            if len(pictures) != sizes.frames:
                raise InvalidArgumentError(
                    f"This model cannot take {len(pictures)} frames; give it {sizes.frames}."
                )
            return pictures, list(range(len(pictures)))
        seen: dict[bytes, int] = {}
        order = [seen.setdefault(picture.tobytes(), len(seen)) for picture in pictures]
        return pictures[np.unique(order, return_index=True)[1]], order

    def _pixels(self, pictures: Pictures) -> Tensor:
        if self._picture:
            pictures = squeezed(pictures, self._picture)
        pixels = torch.tensor(pictures, device=self.tower.head.probe.device)
        pixels = pixels.permute(0, 3, 1, 2) / 127.5 - 1
        if not self._picture:  # SoccerMaster's authors enlarge 224 to 512 after normalising
            pixels = interpolate(pixels, self.tower.sizes.pixels, mode="bilinear")
        return pixels
