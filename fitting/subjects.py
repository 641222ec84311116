"""Fits the head that sees a goalmouth: `python -m fitting.subjects`.

It learns from `stills_shot_type`, and prints what it is sure of in all the other footage.
A player down has a class only so that a fall is not taken for a dive.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch

from fitting.footage import FOOTAGE, MODELS, read_still
from fitting.sights import PROMPT_SCALE, describe, fit
from touchline.analysis.labels import SURE
from touchline.analysis.sights import PICTURE
from touchline.embedding.siglip import SiglipEncoder
from touchline.media.pictures import Pictures

PROMPTS = {
    "anything else": [
        "a soccer match from afar",
        "a close-up of a soccer player",
        "soccer players fighting for the ball",
        "soccer players celebrating a goal",
        "a corner kick",
        "a referee talking to soccer players",
        "a coach on the touchline",
        "fans in the stands",
        "a tv sports graphic",
    ],
    "foul_or_player_down": [
        "a soccer player lying injured on the grass",
        "a fouled soccer player on the ground in pain",
    ],
    "goal_in_view": [
        "a shot at goal in a soccer match",
        "a goalkeeper diving to save a shot",
        "the ball flying towards the goal net",
    ],
}
CLIPS = ("event_clips/*/*", "fouls_multiview/*/*", "soccernet_v1_gifs/*/*", "attacks_hd/*")


def unseen_pictures() -> Iterator[tuple[Path, Pictures]]:
    for path in sorted(FOOTAGE.glob("stills_events/*/*")):
        yield path, read_still(path, PICTURE)
    for path in sorted(path for pattern in CLIPS for path in FOOTAGE.glob(pattern)):
        clip, frames = cv2.VideoCapture(str(path)), []
        while (read := clip.read())[0]:
            frames.append(cv2.resize(read[1], PICTURE, interpolation=cv2.INTER_AREA)[..., ::-1])
        for share in (0.2, 0.5, 0.8):
            yield path, np.asarray(frames[int(share * len(frames))], np.uint8)


def main() -> None:
    encoder, subjects = SiglipEncoder(), list(PROMPTS)
    stills = sorted(FOOTAGE.glob("stills_shot_type/*/*.jpg"))
    vectors = encoder.embed(np.stack([read_still(path, PICTURE) for path in stills]))
    labels = [subjects.index(p.parent.name) if p.parent.name in subjects else 0 for p in stills]
    prior = PROMPT_SCALE * describe(list(PROMPTS.values())).T.contiguous()
    weight, bias = fit(torch.from_numpy(vectors), torch.tensor(labels), prior)
    np.savez(MODELS / "subjects.npz", weight=weight.numpy(), bias=bias.numpy())

    paths, pictures = zip(*unseen_pictures(), strict=True)
    folders = [path.parent.relative_to(FOOTAGE).as_posix() for path in paths]
    chances = (torch.from_numpy(encoder.embed(np.stack(pictures))) @ weight + bias).softmax(1)
    totals = Counter(folders)
    for column, subject in enumerate(subjects[1:], 1):
        print(f"{subject}, in {len(paths)} pictures")
        sure = Counter(f for f, row in zip(folders, chances, strict=True) if row[column] >= SURE)
        for folder, count in sure.items():
            print(f"  {folder}: {count} of {totals[folder]}")


if __name__ == "__main__":
    main()
