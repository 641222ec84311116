"""The paper's loss, MixUp and schedule."""

import copy
import math
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from touchline.errors import InvalidArgumentError
from touchline.summarization.style import Example, Fitted
from touchline.summarization.styles.transformer.features import padded
from touchline.summarization.styles.transformer.lessons import Lesson, in_chunks, score, split
from touchline.summarization.styles.transformer.network import Network, Sizes, best_device
from touchline.summarization.styles.transformer.recipe import Recipe
from touchline.summarization.styles.transformer.start import Scale, start_at_averages
from touchline.summarization.styles.transformer.weights import as_fitted
from touchline.work import Progress

_STAGE = "training"
_OFFSET_WEIGHT = 0.05
_WEIGHT_DECAY = 0.05
_MIXUP_ALPHA = 0.3
_EPOCHS_BEFORE_SLOWING = 6
_EPOCHS_BEFORE_STOPPING = 30


def fit_transformer(
    examples: Sequence[Example],
    validation: Sequence[Example],
    encoder: str,
    recipe: Recipe,
    progress: Progress,
) -> Fitted:
    taught, held_out = split(examples, validation, recipe.chunk_frames)
    judges = held_out or taught
    progress(_STAGE, 0)
    # Dropout can draw only on torch's global generator, so that is borrowed and put back.
    with torch.random.fork_rng(range(torch.cuda.device_count())):
        torch.manual_seed(recipe.seed)
        training = _Training(taught, recipe, progress)
        best_epoch = training.run(judges)

    heads = []
    for lesson in judges:
        heads.append(training.network.heads(lesson.features, recipe.chunk_frames))
        progress(_STAGE, 1)
    scores, by_frame = (score(judges, heads, nms=nms) for nms in (recipe.nms, False))
    return as_fitted(
        training.network,
        encoder,
        recipe,
        scores if held_out else {},
        best_epoch=best_epoch,
        nms_helps=scores["f1"] > by_frame["f1"],
    )


def loss(outputs: Tensor, targets: Tensor) -> Tensor:
    """Equation 11. A frame's target is whether it was kept, and then its two offsets."""
    choice = functional.binary_cross_entropy_with_logits(outputs[..., 0], targets[..., 0])
    offsets, wanted = outputs[..., 1:], targets[..., 1:]
    if not offsets.numel() or not (known := wanted >= 0).any():
        return choice
    return choice + _OFFSET_WEIGHT * functional.smooth_l1_loss(offsets[known], wanted[known])


def mix_up(inputs: Tensor, targets: Tensor, random: np.random.Generator) -> tuple[Tensor, Tensor]:
    """Blends each chunk with another of the batch, and its targets likewise."""
    share, others = random.beta(_MIXUP_ALPHA, _MIXUP_ALPHA), random.permutation(len(inputs))
    return inputs.lerp(inputs[others], share), targets.lerp(targets[others], share)


class _Training:
    def __init__(self, lessons: Sequence[Lesson], recipe: Recipe, progress: Progress) -> None:
        self._recipe, self._progress = recipe, progress
        self._chunks = in_chunks(lessons, recipe.chunk_frames)
        self._random = np.random.default_rng(recipe.seed)
        self._scale = Scale.of(self._chunks)
        self.network = Network(Sizes(lessons[0].features.shape[1], recipe.offsets))
        start_at_averages(self.network, lessons)
        self._optimizer = torch.optim.AdamW(
            self.network.to(best_device()).parameters(),
            recipe.learning_rate,
            weight_decay=_WEIGHT_DECAY,
        )

    def run(self, judges: Sequence[Lesson]) -> int:
        """Keeps the weights from the epoch of least loss on `judges`, and says which it was."""
        plateau = torch.optim.lr_scheduler.ReduceLROnPlateau(
            self._optimizer, patience=_EPOCHS_BEFORE_SLOWING
        )
        chunks = in_chunks(judges, self._recipe.chunk_frames)
        least, best_epoch, best_state = math.inf, 0, None
        for epoch in range(1, self._recipe.epochs + 1):
            self._learn(epoch)
            plateau.step(judged := self._judge(chunks, epoch))
            if judged < least:
                least, best_epoch = judged, epoch
                best_state = copy.deepcopy(self.network.state_dict())
            if math.isnan(judged) or epoch - best_epoch >= _EPOCHS_BEFORE_STOPPING:
                break
        if best_state is None:
            raise InvalidArgumentError(
                "The loss is not a number; check the features for NaN, or lower the learning rate."
            )
        self.network.load_state_dict(best_state)
        self._scale.fold_into(self.network)
        return best_epoch

    def _learn(self, epoch: int) -> None:
        self.network.train()
        shuffled = [self._chunks[index] for index in self._random.permutation(len(self._chunks))]
        done = 0
        for inputs, targets in self._batches(shuffled):
            if self._recipe.mixup:
                inputs, targets = mix_up(inputs, targets, self._random)
            self._optimizer.zero_grad()
            torch.autograd.backward(loss(self.network(inputs), targets))
            self._optimizer.step()
            done += len(inputs)
            self._progress(_STAGE, (epoch - 1 + done / len(shuffled)) / self._recipe.epochs)

    @torch.inference_mode()
    def _judge(self, chunks: Sequence[Lesson], epoch: int) -> float:
        self.network.eval()
        outputs, targets = [], []
        for inputs, wanted in self._batches(chunks):
            outputs.append(self.network(inputs))
            targets.append(wanted)
            self._progress(_STAGE, epoch / self._recipe.epochs)
        return loss(torch.cat(outputs), torch.cat(targets)).item()

    def _batches(self, chunks: Sequence[Lesson]) -> Iterator[tuple[Tensor, Tensor]]:
        frames, size, device = (
            self._recipe.chunk_frames,
            self._recipe.batch_size,
            self.network.device,
        )
        for start in range(0, len(chunks), size):
            batch = chunks[start : start + size]
            inputs = self._scale.apply(np.stack([padded(c.features, frames) for c in batch]))
            targets = np.stack([padded(np.c_[c.kept, c.offsets], frames) for c in batch])
            yield torch.from_numpy(inputs).to(device), torch.from_numpy(targets).to(device)
