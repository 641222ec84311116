"""Fits the heads that read SigLIP's vectors: `python -m fitting.sights`.

It also prints camera accuracy on `stills_shot_type`, leaving one match out at a time.
"""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor
from transformers import AutoTokenizer, SiglipTextModel

from fitting.footage import FOOTAGE, MODELS, read_still, read_takes
from touchline.analysis.sights import PICTURE
from touchline.embedding.siglip import MODEL, SiglipEncoder
from touchline.media.pictures import Pictures
from touchline.timeline import Camera

# Each class starts from its description, and the examples then correct it.
CAMERA_PROMPTS = {
    Camera.WIDE: ["a wide view of a soccer pitch with tiny players", "a soccer match from afar"],
    Camera.MEDIUM: ["a few soccer players, head to toe", "soccer players fighting for the ball"],
    Camera.CLOSE_UP: ["a close-up of a soccer player", "a soccer player's face and shirt"],
    Camera.OFF_FIELD: ["fans in the stands", "a coach on the bench", "people in a tv studio"],
    Camera.GRAPHIC: ["a logo animation", "a tv sports graphic", "a title card with text"],
}
CELEBRATING = [
    "soccer players celebrating a goal",
    "soccer players hugging after scoring",
    "fans cheering a goal with arms raised",
]
NOT_CELEBRATING = [
    "a soccer player walking on the pitch",
    "soccer players during a match",
    "a disappointed soccer player",
    "spectators watching a match",
]
PROMPT_SCALE = 100.0
DECAY = 1e-4
FIRST_FRAMES_OF_MATCHES = (4100, 9150)  # in `stills_shot_type`, a frame's number tells its match
STILL_FOLDERS = {"wide": Camera.WIDE, "crowd": Camera.OFF_FIELD}


class Example(NamedTuple):
    picture: Pictures
    camera: Camera
    match: int | None = None
    """Which match of `stills_shot_type` it is from."""
    scored: bool = False


def still_examples() -> Iterator[Example]:
    with Path(__file__).with_name("stills.csv").open(newline="", encoding="utf-8") as listing:
        labels = {FOOTAGE / row["file"]: Camera(row["camera"]) for row in csv.DictReader(listing)}
    for folder, camera in STILL_FOLDERS.items():
        labels |= dict.fromkeys(sorted(FOOTAGE.glob(f"stills_shot_type/{folder}/*.jpg")), camera)
    for path, camera in labels.items():
        match = None
        if path.parent.parent.name == "stills_shot_type":
            match = int(np.digitize(int(path.stem.split("_")[1]), FIRST_FRAMES_OF_MATCHES))
        scored = path.parent.name in STILL_FOLDERS or path.parent.name.startswith("closeup")
        yield Example(read_still(path, PICTURE), camera, match, scored)


def take_examples() -> Iterator[Example]:
    for take in read_takes():
        pictures = take.pictures(PICTURE)
        for share in (0.15, 0.5, 0.85) if take.camera != Camera.WIDE else (0.4,):
            yield Example(pictures[int(share * len(pictures))], take.camera)


def drawn_graphics(backdrops: Sequence[Pictures], count: int) -> Iterator[Example]:
    """Shapes and lettering, over flat colour or over play, since real graphics are scarce."""
    rng = np.random.default_rng(0)
    for index in range(count):
        colours = rng.integers(0, 256, (4, 3)).tolist()
        shades = np.array(colours[:2], np.uint8)[None]
        picture = cv2.resize(shades, PICTURE) if index % 3 else backdrops[index * 5].copy()
        centre = rng.uniform(0.35, 0.65, 2) * PICTURE
        angles = np.linspace(0, 2 * np.pi, rng.choice([4, 5, 6, 7, 40])) + rng.uniform(0, 7)
        corners = np.column_stack([np.cos(angles), np.sin(angles)])
        for ring, radius in enumerate(np.linspace(rng.uniform(60, 130), 20, rng.integers(2, 6))):
            outline = (centre + radius * corners).astype(np.int32)
            cv2.fillPoly(picture, [outline], colours[1 + ring % 3], cv2.LINE_AA)
        word = "".join(rng.choice(list(ascii_uppercase), rng.integers(0, 7)))
        corner = (int(centre[0]) - 8 * len(word), int(centre[1]) + 8)
        cv2.putText(picture, word, corner, cv2.FONT_HERSHEY_DUPLEX, 0.8, colours[0], 2)
        yield Example(np.asarray(cv2.blur(picture, (1 + index % 4, 1)), np.uint8), Camera.GRAPHIC)


def describe(prompt_sets: Sequence[Sequence[str]]) -> Tensor:
    """One unit vector for each set of prompts."""
    tokenizer, model = AutoTokenizer.from_pretrained(MODEL), SiglipTextModel.from_pretrained(MODEL)
    means = []
    for prompts in prompt_sets:
        tokens = tokenizer(list(prompts), padding="max_length", max_length=64, return_tensors="pt")
        means.append(torch.nn.functional.normalize(model(**tokens).pooler_output.detach()).mean(0))
    return torch.nn.functional.normalize(torch.stack(means))


def fit(vectors: Tensor, labels: Tensor, prior: Tensor) -> tuple[Tensor, Tensor]:
    """Logistic regression that is pulled towards `prior`, not towards zero."""
    correction = torch.zeros_like(prior, requires_grad=True)
    bias = torch.zeros(prior.shape[1], requires_grad=True)
    balance = labels.bincount().float().rsqrt()
    optimiser = torch.optim.LBFGS([correction, bias], max_iter=300, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        logits = vectors @ (prior + correction) + bias
        value = torch.nn.functional.cross_entropy(logits, labels, balance)
        value = value + DECAY * correction.square().sum()
        torch.autograd.backward(value)
        return value

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    return (prior + correction).detach(), bias.detach()


def main() -> None:
    examples = [*still_examples(), *take_examples()]
    examples += drawn_graphics([e.picture for e in examples if e.match is None], 30)
    vectors = torch.from_numpy(SiglipEncoder().embed(np.stack([e.picture for e in examples])))
    cameras = list(Camera)
    labels = torch.tensor([cameras.index(example.camera) for example in examples])
    texts = describe([*(CAMERA_PROMPTS[c] for c in cameras), CELEBRATING, NOT_CELEBRATING])
    prior = PROMPT_SCALE * texts[:-2].T.contiguous()

    near = {Camera.MEDIUM, Camera.CLOSE_UP}  # the stills' own labels do not tell these apart
    for match in range(len(FIRST_FRAMES_OF_MATCHES) + 1):
        others = torch.tensor([example.match != match for example in examples])
        weight, bias = fit(vectors[others], labels[others], prior)
        guesses = [cameras[index] for index in (vectors @ weight + bias).argmax(1)]
        right = [
            guess == example.camera or {guess, example.camera} == near
            for guess, example in zip(guesses, examples, strict=True)
            if example.scored and example.match == match
        ]
        print(f"match {match + 1} left out: {sum(right)} of {len(right)} right")

    weight, bias = fit(vectors, labels, prior)
    np.savez(
        MODELS / "sights.npz",
        camera_weight=weight.numpy(),
        camera_bias=bias.numpy(),
        celebration=(PROMPT_SCALE * (texts[-2] - texts[-1])).numpy(),
    )


if __name__ == "__main__":
    main()
