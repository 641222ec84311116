"""Bringing stored pictures to one output format: upright, progressive, BT.709, boxed to fit."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import chain, groupby
from typing import NamedTuple

import av
from av.filter import Graph
from av.video.frame import VideoFrame
from av.video.reformatter import ColorPrimaries

from touchline.media.container import time_of
from touchline.media.frames import Timed
from touchline.media.probe import VideoInfo
from touchline.media.writer import PictureFormat

_Filter = tuple[str, str]

_TURNS: dict[int, list[_Filter]] = {
    0: [],
    90: [("transpose", "cclock")],
    180: [("hflip", ""), ("vflip", "")],
    270: [("transpose", "clock")],
}
_MICROSECOND = Fraction(1, 1_000_000)
_UNTAGGED = 2  # AVCOL_SPC_UNSPECIFIED
_TALLEST_STANDARD_DEFINITION = 576


class _Storage(NamedTuple):
    """What a filter graph is built for. A broadcast can change any of it in mid-stream."""

    width: int
    height: int
    pixel_format: str
    matrix: int
    range: int
    primaries: int

    @classmethod
    def of(cls, timed: Timed) -> "_Storage":
        frame = timed.frame
        colour = frame.colorspace, frame.color_range, frame.color_primaries
        return cls(frame.width, frame.height, frame.format.name, *colour)


def conform(frames: Iterable[Timed], info: VideoInfo, target: PictureFormat) -> Iterator[Timed]:
    """One picture out for each one in, at the same time."""
    for stored, run in groupby(frames, _Storage.of):
        graph = _build_graph(stored, _filters(stored, info, target))
        for frame in chain(map(_stamped, run), [None]):
            graph.vpush(frame)
            with suppress(av.BlockingIOError, av.EOFError):
                while True:
                    picture = graph.vpull()
                    yield Timed(time_of(picture), picture)


def even(size: float) -> int:
    return max(2, round(size) // 2 * 2)


def _filters(stored: _Storage, info: VideoInfo, target: PictureFormat) -> list[_Filter]:
    fit = min(target.width / even(info.width), target.height / even(info.height))
    width, height = even(even(info.width) * fit), even(even(info.height) * fit)
    scale = f"{width}:{height}:flags=bicubic:out_color_matrix=bt709:out_range=tv"
    if stored.matrix == _UNTAGGED:  # guess as players do
        standard = min(stored.width, stored.height) <= _TALLEST_STANDARD_DEFINITION
        scale += f":in_color_matrix={'bt601' if standard else 'bt709'}"
    if stored.primaries == ColorPrimaries.BT2020:
        scale += ":out_primaries=bt709:out_transfer=bt709"
    return [
        ("bwdif", "mode=send_frame:deint=interlaced"),
        *_TURNS[info.rotation],
        ("scale", scale),
        ("format", "yuv420p"),
        ("pad", f"{target.width}:{target.height}:-1:-1"),
    ]


def _build_graph(stored: _Storage, filters: list[_Filter]) -> Graph:
    graph = Graph()
    source = (
        f"video_size={stored.width}x{stored.height}:pix_fmt={stored.pixel_format}"
        f":colorspace={stored.matrix}:range={stored.range}:time_base={_MICROSECOND}"
    )
    nodes = [("buffer", source), *filters, ("buffersink", "")]
    graph.link_nodes(*(graph.add(name, options or None) for name, options in nodes)).configure()
    return graph


def _stamped(timed: Timed) -> VideoFrame:
    timed.frame.pts, timed.frame.time_base = round(timed.time / _MICROSECOND), _MICROSECOND
    return timed.frame
