"""Trains the networks of `network.py` side by side, each on its own share of the matches."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from touchline.summarization.styles.signals.features import SOURCES
from touchline.summarization.styles.signals.lessons import Lesson
from touchline.summarization.styles.signals.network import LAYERS, Tensors

_WIDTH, _BATCH = 64, 512
_RATE, _DECAY, _DROPPED = 6e-3, 0.5, 0.35
_ROUNDS, _LEAST_STEPS = 12, 10
_LEAST_SPREAD = 0.1  # so that a rare signal is not blown up


def train(draw: Callable[[float], Lesson], learns: NDArray[np.bool_], seed: int) -> Tensors:
    """`learns` says, for each member, which matches it may see. `draw` is told the share done."""
    generator = torch.Generator().manual_seed(seed)
    lesson = draw(0)
    steps = max(len(lesson.kept) // _BATCH, _LEAST_STEPS)
    ensemble = _Ensemble(torch.from_numpy(lesson.features), len(learns), generator)
    optimiser = torch.optim.AdamW(ensemble.parameters(), weight_decay=_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=_ROUNDS * steps)
    for number in range(_ROUNDS):
        lesson = draw(number / _ROUNDS) if number else lesson
        features, kept, weights = (torch.from_numpy(column).float() for column in lesson[:3])
        allowed = torch.from_numpy(learns[:, lesson.matches]).float()
        moments = torch.multinomial(allowed, steps * _BATCH, replacement=True, generator=generator)
        for batches in torch.split(moments, _BATCH, dim=1):
            optimiser.zero_grad()
            for member, batch in enumerate(batches):
                logits = ensemble.logits(member, features.index_select(0, batch))
                loss = binary_cross_entropy_with_logits(logits, kept[batch], weights[batch])
                torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
    return ensemble.tensors()


class _Ensemble:
    def __init__(self, sample: Tensor, members: int, generator: torch.Generator) -> None:
        self._mean, self._spread = sample.mean(0), sample.std(0, correction=0) + _LEAST_SPREAD
        self._generator = generator
        self._members = [self._layers(sample.shape[1]) for _ in range(members)]
        # Drawing random numbers costs as much as a step, so masks are cut from one stock.
        stock = torch.rand(8 * _BATCH, sample.shape[1], generator=generator)
        self._masks = (stock > _DROPPED) / (1 - _DROPPED) / self._spread
        self._masks[:, -SOURCES:] = 1 / self._spread[-SOURCES:]

    def parameters(self) -> Sequence[Tensor]:
        return [t.requires_grad_() for layers in self._members for layer in layers for t in layer]

    def logits(self, member: int, features: Tensor) -> Tensor:
        first = int(torch.randint(len(self._masks) - _BATCH, (), generator=self._generator))
        state = features.sub_(self._mean).mul_(self._masks[first : first + _BATCH])
        for number, (weight, bias) in enumerate(self._members[member]):
            state = torch.addmm(bias, state.relu() if number else state, weight)
        return state[:, 0]

    @torch.no_grad()
    def tensors(self) -> Tensors:
        """With the scaling of the inputs folded into the first layer."""
        for (weight, bias), *_ in self._members:
            weight /= self._spread[:, None]
            bias -= self._mean @ weight
        return {
            f"{number}.{name}": torch.stack(tensors).numpy()
            for number, layers in enumerate(zip(*self._members, strict=True))
            for name, tensors in zip(("weight", "bias"), zip(*layers, strict=True), strict=True)
        }

    def _layers(self, inputs: int) -> list[tuple[Tensor, Tensor]]:
        return [
            (
                torch.randn(rows, columns, generator=self._generator) / math.sqrt(3 * rows),
                torch.full((1, columns), -2.0 * (columns == 1)),  # most moments are not kept
            )
            for rows, columns in pairwise([inputs, *[_WIDTH] * (LAYERS - 1), 1])
        ]
