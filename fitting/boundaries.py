"""Fits the cut and dissolve detector: `python -m fitting.boundaries`."""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from fitting.editing import CANVAS, Stock, edit
from fitting.footage import FOOTAGE, MODELS, read_still, read_takes
from touchline.analysis.boundaries.changes import measure_changes
from touchline.analysis.boundaries.detector import DILATIONS
from touchline.timeline import Camera
from touchline.work import ThreadExecutor

SEQUENCES, LENGTH = 2400, 250
WIDTH, EPOCHS, BATCH = 48, 30, 16


class Network(nn.Module):
    """The trainable twin of `detector._chances`."""

    def __init__(self, examples: Tensor) -> None:
        super().__init__()
        self.mean, self.spread = examples.mean((0, 1)), examples.std((0, 1))
        self.entry = nn.Linear(examples.shape[-1], WIDTH)
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in DILATIONS)
        self.exit = nn.Linear(WIDTH, 3)

    def forward(self, changes: Tensor) -> Tensor:
        scaled = (changes - self.mean) / self.spread
        state = self.entry(scaled + 0.05 * torch.randn_like(scaled))
        for layer, dilation in zip(self.layers, DILATIONS, strict=True):
            padded = nn.functional.pad(state.relu(), (0, 0, dilation, dilation))
            taps = [padded[:, tap * dilation :][:, : state.shape[1]] for tap in range(3)]
            state = state + layer(torch.cat(taps, dim=-1))
        logits: Tensor = self.exit(state.relu())
        return logits

    @torch.no_grad()
    def save(self, path: Path) -> None:
        """Write plain matrices, with the input scaling folded into the first."""
        self.entry.weight.div_(self.spread)
        self.entry.bias.sub_(self.entry.weight @ self.mean)
        arrays = {
            name.removeprefix("layers."): value.numpy().T
            for name, value in self.state_dict().items()
        }
        np.savez(path, **arrays)


def make_examples(stock: Stock) -> tuple[Tensor, Tensor]:
    def example(seed: int) -> tuple[Tensor, Tensor]:
        strip, labels = edit(stock, LENGTH, np.random.default_rng(seed))
        return torch.from_numpy(measure_changes(strip)), torch.from_numpy(labels)

    changes, labels = zip(*ThreadExecutor().map(example, range(SEQUENCES)), strict=True)
    return torch.stack(changes), torch.stack(labels)


def train(changes: Tensor, labels: Tensor) -> Network:
    torch.manual_seed(0)
    network = Network(changes)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    steps = EPOCHS * (len(changes) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps)
    for _ in range(steps):
        batch = torch.randint(len(changes), (BATCH,))
        loss = nn.functional.cross_entropy(network(changes[batch]).mT, labels[batch])
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--without", help="hold out footage whose path starts with this")
    takes = read_takes(parser.parse_args().without)
    # Close views move most and are hardest, so they are drawn twice as often.
    clips = [
        clip
        for take in takes
        if take.camera != Camera.GRAPHIC
        for clip in [take.pictures(CANVAS)] * (1 if take.camera == Camera.WIDE else 2)
    ]
    stills = [read_still(path, CANVAS) for path in sorted(FOOTAGE.glob("stills_*/*/*.jpg"))]
    train(*make_examples(Stock(clips, stills))).save(MODELS / "boundaries.npz")


if __name__ == "__main__":
    main()
