"""Cutting segments from a match's videos into one MP4."""

import math
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from heapq import merge
from itertools import chain, groupby
from operator import attrgetter, itemgetter
from pathlib import Path

import numpy as np
from av.video.frame import VideoFrame

from touchline.errors import InvalidArgumentError
from touchline.media.conform import conform, even
from touchline.media.frames import TIME_SLACK, FrameReader
from touchline.media.pacing import at_rate, steady_rate
from touchline.media.probe import VideoInfo, probe
from touchline.media.sound import Samples, stream_sound
from touchline.media.source import Source
from touchline.media.writer import SAMPLE_RATE, PictureFormat, write_mp4
from touchline.timeline import Segment, Span
from touchline.work import Progress, ignore_progress

_STAGE = "rendering"
_FADE_SAMPLES = SAMPLE_RATE // 200  # 5 ms: no click at a join, and too short to hear as a dip
_ALL_CORES = 0


def render_reel(
    sources: Sequence[Source],
    segments: Sequence[Segment],
    output: Path,
    *,
    progress: Progress = ignore_progress,
) -> None:
    """Write the frames that start inside each segment, and their sound, at a constant rate.

    `segment.part` indexes `sources`. Nothing is left at `output` if writing fails or is cancelled.
    """
    parts = _probe_parts(sources, segments)
    target = _choose_format(parts, segments)
    expected_frames = sum(segment.duration for segment in segments) * float(target.frame_rate)
    written = 0
    progress(_STAGE, 0.0)
    with (
        write_mp4(output, target) as writer,
        closing(_splice(sources, parts, segments, target)) as reel,
    ):
        for piece in reel:
            if isinstance(piece, VideoFrame):
                progress(_STAGE, min(written / expected_frames, 1.0))
                writer.add_frame(piece)
                written += 1
            else:
                writer.add_sound(piece)
        progress(_STAGE, 1.0)


def _probe_parts(sources: Sequence[Source], segments: Sequence[Segment]) -> dict[int, VideoInfo]:
    used = sorted({segment.part for segment in segments})
    if not used:
        raise InvalidArgumentError("The reel has no segments; give at least one to render.")
    for part in used:
        if not 0 <= part < len(sources):
            raise InvalidArgumentError(
                f"A segment is cut from part {part}; give one from 0 to {len(sources) - 1}."
            )
    return {part: probe(sources[part]) for part in used}


def _choose_format(parts: Mapping[int, VideoInfo], segments: Sequence[Segment]) -> PictureFormat:
    """The size of the part that is on screen longest, and a rate at which no part loses frames."""
    main = parts[max(parts, key=lambda part: sum(s.duration for s in segments if s.part == part))]
    return PictureFormat(even(main.width), even(main.height), max(map(steady_rate, parts.values())))


def _splice(
    sources: Sequence[Source],
    parts: Mapping[int, VideoInfo],
    segments: Sequence[Segment],
    target: PictureFormat,
) -> Generator[VideoFrame | Samples, None, None]:
    """The reel's pictures and blocks of sound, in playing order."""
    rate = target.frame_rate
    frames = samples = 0
    for part, run in groupby(segments, attrgetter("part")):
        source, info = sources[part], parts[part]
        with FrameReader(source, info, threads=_ALL_CORES) as reader:
            for segment in run:
                pictures = conform(reader.read([segment]), info, target)
                first = next(pictures, None)
                if first is None:
                    raise InvalidArgumentError(
                        f"No frame of {source.name} starts from {segment.start:.2f} s to "
                        f"{segment.end:.2f} s; move or widen that segment."
                    )
                shown = _whole_frames(segment, first.time, info)
                frame_count = max(1, round(shown.duration * rate))
                frames += frame_count
                # Counted from the top of the reel, so that rounding never adds up to drift.
                sample_count = round(frames * SAMPLE_RATE / rate) - samples
                samples += sample_count
                heard = Span(shown.start, shown.start + sample_count / SAMPLE_RATE)
                with closing(stream_sound(source, info, heard, SAMPLE_RATE, "stereo")) as sound:
                    in_step = merge(
                        at_rate(chain([first], pictures), shown.start, frame_count, rate),
                        _faded(sound, sample_count),
                        key=itemgetter(0),
                    )
                    yield from map(itemgetter(1), in_step)


def _whole_frames(segment: Span, first_frame: float, info: VideoInfo) -> Span:
    """`segment`, with both ends moved up to where a frame starts."""
    period = 1 / float(steady_rate(info))
    # Only a gap, or a variable rate, puts the first frame more than a period into the segment.
    gap = math.floor((first_frame - max(segment.start, 0) + TIME_SLACK / 2) / period)
    start = first_frame - max(gap, 0) * period
    end = min(segment.end, info.duration) - TIME_SLACK
    return Span(start, start + math.ceil((end - start) / period) * period)


def _faded(blocks: Iterator[Samples], count: int) -> Iterator[tuple[float, Samples]]:
    """Blocks that hold `count` samples in all, timed from the first and faded at both ends."""
    done = 0
    for block in blocks:
        position = np.arange(done, done + block.shape[1])
        gain = np.minimum(np.minimum(position, count - 1 - position) / _FADE_SAMPLES, 1)
        yield done / SAMPLE_RATE, block * gain.astype(np.float32)
        done += block.shape[1]
