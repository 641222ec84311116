"""Decoding chosen stretches of a video, and as little else as the codec allows."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import chain, islice
from typing import NamedTuple, Self

import av
from av.packet import Packet
from av.video.frame import VideoFrame
from av.video.stream import VideoStream

from touchline.media.container import open_container, picture_stream, read_packets
from touchline.media.probe import VideoInfo
from touchline.media.source import Source
from touchline.timeline import Span

TIME_SLACK = 1e-3
"""Times this close name the same frame; some containers round to milliseconds."""

_SEEK_PAST_SECONDS = 8.0  # across a shorter gap, reading on is quicker than seeking


class Timed(NamedTuple):
    time: float
    frame: VideoFrame


class FrameReader:
    """Reads frames by time, as stored: not yet turned or stretched. Use it in a `with`.

    A `rough` reader leaves out the deblocking filter, which thumbnails do not miss.
    """

    def __init__(
        self, source: Source, info: VideoInfo, *, rough: bool = False, threads: int = 1
    ) -> None:
        self._source, self._info, self._rough, self._threads = source, info, rough, threads
        self._resources = ExitStack()

    def __enter__(self) -> Self:
        self._open()
        return self

    def __exit__(self, *error: object) -> None:
        self._resources.close()

    def read(self, spans: Sequence[Span], *, skim: bool = False) -> Iterator[Timed]:
        """Yield the frames that start inside `spans`, which are in order and do not overlap.

        To `skim` is to take only the frames that others are predicted from: a third to a half
        of a typical broadcast file.
        """
        run: list[Span] = []
        for span in spans:
            if run and span.start - run[-1].end > _SEEK_PAST_SECONDS:
                yield from self._read_run(run, skim)
                run = []
            run.append(Span(span.start - TIME_SLACK, span.end - TIME_SLACK))
        if run:
            yield from self._read_run(run, skim)

    def _open(self) -> None:
        self._resources.close()
        self._container = self._resources.enter_context(open_container(self._source))
        self._stream = picture_stream(self._container, self._source)
        self._decoder = self._stream.codec_context
        self._decoder.thread_type, self._decoder.thread_count = "AUTO", self._threads
        if self._rough:
            self._decoder.options = {"skip_loop_filter": "all"}
        self._tick = float(self._stream.time_base or 0)
        self._from_top: Iterator[Packet[VideoStream]] | None = self._primed_packets()

    def _primed_packets(self) -> Iterator[Packet[VideoStream]]:
        """Old x264 wrote 4:4:4 wrongly, and only the first packet warns a decoder of that."""
        packets = read_packets(self._container, self._stream)
        if self._decoder.name != "h264" or "420" in (self._decoder.pix_fmt or ""):
            return packets
        first = list(islice(packets, 1))
        with suppress(av.FFmpegError):
            for packet in (*first, None):
                self._decoder.decode(packet)
        self._decoder.flush_buffers()
        return chain(first, packets)

    def _time(self, timestamp: int | None) -> float:
        return (timestamp or 0) * self._tick - self._info.origin

    def _read_run(self, spans: list[Span], skim: bool) -> Iterator[Timed]:
        for packet in self._needed_packets(spans):
            in_full = packet is None or (not skim and _inside(spans, self._time(packet.pts)))
            self._decoder.skip_frame = "DEFAULT" if in_full else "NONREF"
            frames: list[VideoFrame] = []
            with suppress(av.FFmpegError):  # a damaged picture costs only itself
                frames = self._decoder.decode(packet)
            if packet is None:
                self._decoder.flush_buffers()
            for frame in frames:
                if frame.pts is not None and _inside(spans, time := self._time(frame.pts)):
                    yield Timed(max(time, 0.0), frame)

    def _needed_packets(self, spans: list[Span]) -> Iterator[Packet[VideoStream] | None]:
        """The packets that `spans` depend on, with None wherever the decoder must drain."""
        held: list[Packet[VideoStream]] = []
        for packet in self._packets_from(spans[0].start):
            # No picture is shown before it is decoded, so nothing from here on is wanted.
            if packet.dts is not None and self._time(packet.dts) >= spans[-1].end:
                break
            shown = self._time(packet.pts)
            if packet.is_keyframe and held:
                # Pictures stored after a key frame but shown before it lean on the held ones.
                leading = Span(max(self._time(p.pts) for p in held), shown - 2 * TIME_SLACK)
                if not any(span.overlap(leading) for span in spans):
                    held.clear()
                    yield None
            held.append(packet)
            if _inside(spans, shown):
                yield from held
                held.clear()
        yield None

    def _packets_from(self, time: float) -> Iterator[Packet[VideoStream]]:
        """Packets from a key frame at or before `time`. Some formats seek past it, so back off."""
        back = 0.0
        while time - back > 0:
            self._from_top = None
            with suppress(av.FFmpegError):
                target = (time - back + 2 * TIME_SLACK + self._info.origin) / self._tick
                self._container.seek(int(target), stream=self._stream)
                packets = read_packets(self._container, self._stream)
                for packet in packets:
                    if packet.is_keyframe:
                        if self._time(packet.pts) <= time + 2 * TIME_SLACK:
                            return chain([packet], packets)
                        break
            back = max(1.0, 3 * back)
        if self._from_top is None:
            self._open()
        packets, self._from_top = self._from_top or iter(()), None
        return packets


def _inside(spans: list[Span], time: float) -> bool:
    index = bisect_right(spans, time, key=lambda span: span.start) - 1
    return index >= 0 and time < spans[index].end
