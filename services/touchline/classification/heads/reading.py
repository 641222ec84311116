"""Turning a folder's clips and stills into vectors."""

from contextlib import closing
from functools import partial
from typing import NamedTuple

import numpy as np

from touchline.classification.clips import read_clip, squeezed
from touchline.classification.heads.linear import Floats
from touchline.classification.heads.settings import FRAMES
from touchline.embedding.encoder import Encoder
from touchline.errors import InvalidArgumentError
from touchline.media.pictures import Pictures, Size
from touchline.media.source import Folder, Source
from touchline.work import Executor, Progress


class Embedded(NamedTuple):
    vectors: dict[str, Floats]
    """For each path, as (frames, 768)."""
    faults: dict[str, str]
    """What is wrong with each of the other paths."""


def embed_files(
    files: Folder, size: Size, encoder: Encoder, executor: Executor, progress: Progress
) -> Embedded:
    found = Embedded({}, {})
    encoder.warm_up()
    progress("embedding", 0)
    with closing(executor.map(partial(_distinct_frames, size), files.values())) as results:
        for done, (path, frames) in enumerate(zip(files, results, strict=True), 1):
            if isinstance(frames, str):
                found.faults[path] = frames
            else:
                pictures, order = frames
                found.vectors[path] = encoder.embed(pictures)[order]
            progress("embedding", done / len(files))
    return found


def _distinct_frames(size: Size, source: Source) -> tuple[Pictures, list[int]] | str:
    """A clip's frames without repeats, and which one is at each place; or what is wrong with it."""
    try:
        clip = read_clip(source, FRAMES)
    except InvalidArgumentError as error:
        return str(error)
    _, firsts, order = np.unique(clip.times, return_index=True, return_inverse=True)
    return squeezed(clip.pictures[firsts], size), order.tolist()
