"""Analyses one video: scan it, embed the frames that matter, interpret, and read the scoreboard."""

from contextlib import closing
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from touchline.analysis.arrays import Floats, Times
from touchline.analysis.board.follow import Follower
from touchline.analysis.goals import mark_goals
from touchline.analysis.interpret import Interpreter
from touchline.analysis.scan import scan, scan_ranges
from touchline.analysis.sights import PICTURE
from touchline.analysis.signals import Signals
from touchline.analysis.tasks import batches
from touchline.embedding.encoder import Encoder
from touchline.media.continuity import check_clock
from touchline.media.pictures import read_stills
from touchline.media.probe import VideoInfo, probe
from touchline.media.source import Source
from touchline.timeline import Timeline
from touchline.work import Executor, Progress, ignore_progress

_PICTURES_A_TASK = 16


@dataclass(frozen=True)
class Embeddings:
    times: Times
    vectors: NDArray[np.float16]


@dataclass(frozen=True)
class Analysis:
    timeline: Timeline
    embeddings: Embeddings


def analyze(
    source: Source, *, encoder: Encoder, executor: Executor, progress: Progress = ignore_progress
) -> Analysis:
    info = probe(source)
    check_clock(source, info)
    encoder.warm_up()
    signals = _scan(source, info, executor, progress)
    interpreter = Interpreter(signals, info)

    progress("loading the model", 0)  # a wait only on first use, which downloads it
    encoder.embed(np.zeros((1, PICTURE.height, PICTURE.width, 3), np.uint8))
    vectors: dict[float, Floats] = {}
    while wanted := interpreter.frames_wanted(vectors):
        stage = "checking wipes" if interpreter.has_doubts(vectors) else "embedding"
        progress(stage, 0)
        tasks = batches(wanted, _PICTURES_A_TASK)
        with closing(executor.map(partial(read_stills, source, info, PICTURE), tasks)) as stills:
            for done, (times, pictures) in enumerate(zip(tasks, stills, strict=True), 1):
                # Rounded as they are stored, so that stored embeddings give this same timeline.
                rounded = encoder.embed(pictures).astype(np.float16).astype(np.float32)
                vectors.update(zip(times, rounded, strict=True))
                progress(stage, done / len(tasks))

    progress("interpreting", 0)
    timeline = interpreter.timeline(vectors)
    timeline = Follower(source, info, executor, progress).with_scoreboard(timeline, signals)
    times = sorted(vectors)
    embeddings = Embeddings(np.array(times), np.array([vectors[t] for t in times], np.float16))
    return Analysis(mark_goals(timeline), embeddings)


def _scan(source: Source, info: VideoInfo, executor: Executor, progress: Progress) -> Signals:
    progress("scanning", 0)
    tasks, parts = batches(scan_ranges(info.duration), 1), []
    with closing(executor.map(partial(scan, source, info), tasks)) as scans:
        for signals in scans:
            parts.append(signals)
            progress("scanning", len(parts) / len(tasks))
    return Signals.joined(parts)
