"""Vectors of frames and of prompts, kept under build/ so that each is computed once."""

from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path

import numpy as np

from fitting.footage import FOOTAGE
from fitting.sights import describe
from touchline.analysis.sights import PICTURE
from touchline.classification.clips import read_clip, squeezed
from touchline.classification.heads.linear import Floats
from touchline.classification.heads.settings import FRAMES
from touchline.embedding.siglip import SiglipEncoder
from touchline.media.source import FileSource

_KEPT = Path(__file__).parent.parent / "build/events"

encoder = cache(SiglipEncoder)


def kept(name: str, compute: Callable[[], Floats]) -> Floats:
    file = _KEPT / f"{name}.npy"
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        np.save(file, compute())
    return np.asarray(np.load(file), np.float32)


def vectors_of(path: Path, frames: int = FRAMES) -> Floats:
    def embed() -> Floats:
        clip = read_clip(FileSource(path, path.name), frames)
        _, firsts, order = np.unique(clip.times, return_index=True, return_inverse=True)
        return encoder().embed(squeezed(clip.pictures[firsts], PICTURE))[order]

    return kept(f"{frames}x{PICTURE.width}x{PICTURE.height}/{path.relative_to(FOOTAGE)}", embed)


def described(prompt_sets: Sequence[Sequence[str]]) -> Floats:
    """One unit vector for each set of prompts."""
    digest = sha256(repr(prompt_sets).encode()).hexdigest()
    return kept(f"prompts/{digest}", lambda: describe(prompt_sets).numpy())
