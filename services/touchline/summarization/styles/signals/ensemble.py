"""Trains the networks of `network.py` side by side, each with some matches held back."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from touchline.summarization.styles.signals.lessons import DULL_RATE, Lesson
from touchline.summarization.styles.signals.network import LAYERS, Tensors

WIDTH, BATCH = 64, 512
RATE, DECAY, DROPPED = 4e-3, 0.5, 0.3
ROUNDS, LEAST_STEPS = 24, 10


def train(draw: Callable[[float], Lesson], learns: NDArray[np.bool_], seed: int) -> Tensors:
    """`learns` says, for each member, which matches it may see. `draw` is told the share done."""
    generator = torch.Generator().manual_seed(seed)
    lesson = draw(0)
    steps = max(len(lesson.kept) // BATCH, LEAST_STEPS)
    ensemble = _Ensemble(torch.from_numpy(lesson.features), len(learns), generator)
    optimiser = torch.optim.AdamW(ensemble.parameters(), weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=ROUNDS * steps)
    for round_ in range(ROUNDS):
        lesson = draw(round_ / ROUNDS) if round_ else lesson
        features, kept = torch.from_numpy(lesson.features), torch.from_numpy(lesson.kept).float()
        weights = torch.from_numpy(learns[:, lesson.matches]).float()
        for batch in torch.randint(len(kept), (steps, BATCH), generator=generator):
            logits = ensemble.logits(features[batch])
            loss = torch.nn.functional.binary_cross_entropy_with_logits(
                logits, kept[batch].expand_as(logits), weights[:, batch]
            )
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
    return ensemble.tensors()


class _Ensemble:
    def __init__(self, sample: Tensor, members: int, generator: torch.Generator) -> None:
        self._mean, self._spread = sample.mean(0), sample.std(0, correction=0) + 0.1
        self._generator = generator
        sizes = [sample.shape[1], *[WIDTH] * (LAYERS - 1), 1]
        self._weights = [
            (torch.randn(members, rows, columns, generator=generator) / math.sqrt(3 * rows))
            for rows, columns in pairwise(sizes)
        ]
        self._biases = [torch.zeros(members, 1, columns) for columns in sizes[1:]]
        self._biases[-1] -= 2
        # Drawing random numbers costs as much as a step, so masks are cut from one stock.
        stock = torch.rand(8 * BATCH, sizes[0], generator=generator)
        self._masks = (stock > DROPPED) / (1 - DROPPED) / self._spread

    def parameters(self) -> Sequence[Tensor]:
        return [tensor.requires_grad_() for tensor in (*self._weights, *self._biases)]

    def logits(self, features: Tensor) -> Tensor:
        first = int(torch.randint(len(self._masks) - BATCH, (), generator=self._generator))
        state = (features - self._mean) * self._masks[first : first + BATCH]
        state = state.expand(len(self._weights[0]), -1, -1)
        for layer, (weight, bias) in enumerate(zip(self._weights, self._biases, strict=True)):
            state = torch.baddbmm(bias, state.relu() if layer else state, weight)
        return state[..., 0]

    @torch.no_grad()
    def tensors(self) -> Tensors:
        """With the scaling of the inputs and the uneven drawing of moments folded in."""
        self._weights[0] /= self._spread[:, None]
        self._biases[0] -= self._mean[None] @ self._weights[0]
        self._biases[-1] += math.log(DULL_RATE)
        return {
            f"{layer}.{name}": tensor.detach().numpy()
            for name, tensors in (("weight", self._weights), ("bias", self._biases))
            for layer, tensor in enumerate(tensors)
        }
