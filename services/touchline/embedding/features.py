"""A vector for every half second of a video, which is what SoccerHigh's methods read."""

import math
from bisect import bisect_left
from contextlib import closing
from functools import partial

import numpy as np
from numpy.typing import NDArray

from touchline.embedding.catalog import check_encoder
from touchline.embedding.encoder import Encoder
from touchline.media.continuity import check_clock
from touchline.media.frames import TIME_SLACK, FrameReader
from touchline.media.pictures import Pictures, Shrinker, Size
from touchline.media.probe import VideoInfo, probe
from touchline.media.source import Source
from touchline.timeline import Span
from touchline.work import Executor, Progress

FEATURE_RATE = 2

_PICTURES = {"siglip2": Size(192, 112), "dinov2": Size(224, 126)}  # whole patches, near 16:9
_ROWS_A_TASK = 60
_LONGEST_HOLD_SECONDS = 2.0


def frame_features(
    source: Source, name: str, encoder: Encoder, executor: Executor, progress: Progress
) -> NDArray[np.float16]:
    """Unit vectors from the encoder called `name`. Row k is of the frame on screen at k / 2 s."""
    check_encoder(name)
    info = probe(source)
    check_clock(source, info)
    encoder.warm_up()
    rows = range(math.ceil(info.duration * FEATURE_RATE))
    batches = [rows[first : first + _ROWS_A_TASK] for first in rows[::_ROWS_A_TASK]]
    vectors = []
    progress("embedding", 0)
    with closing(executor.map(partial(_on_screen, source, info, _PICTURES[name]), batches)) as read:
        for pictures in read:
            vectors.append(encoder.embed(pictures).astype(np.float16))
            progress("embedding", len(vectors) / len(batches))
    return np.concatenate(vectors)


def _on_screen(source: Source, info: VideoInfo, size: Size, rows: range) -> Pictures:
    """Black where the recording has a gap."""
    shrink, shown = Shrinker(info, size), {}
    ticks = [row / FEATURE_RATE + TIME_SLACK for row in rows]
    glance = min(float(1 / info.frame_rate), 1 / FEATURE_RATE - 2 * TIME_SLACK)
    with FrameReader(source, info) as reader:
        for time, frame in reader.read([Span(t - glance, t + TIME_SLACK) for t in ticks]):
            shown[bisect_left(ticks, time)] = shrink(frame)
        if len(shown) < len(ticks):  # the frame rate varies, so some frames came up long before
            whole = Span(ticks[0] - _LONGEST_HOLD_SECONDS, ticks[-1] + TIME_SLACK)
            for time, frame in reader.read([whole]):
                held = range(*(bisect_left(ticks, time + s) for s in (0, _LONGEST_HOLD_SECONDS)))
                shown.update(dict.fromkeys(held, shrink(frame)))
    black = np.zeros((size.height, size.width, 3), np.uint8)
    return np.array([shown.get(index, black) for index in range(len(ticks))])
