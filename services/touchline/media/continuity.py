"""Whether a recording's clock runs forward, so that a time names one picture."""

from itertools import pairwise

from touchline.errors import InvalidArgumentError
from touchline.media.container import open_container, picture_stream, read_packets
from touchline.media.probe import VideoInfo
from touchline.media.source import Source

_JOINABLE_FORMATS = ("mpegts", "mpeg")  # these have no index, so files can be joined end to end
_JITTER_SECONDS = 1


def check_clock(source: Source, info: VideoInfo) -> None:
    with open_container(source) as container:
        if container.format.name not in _JOINABLE_FORMATS:
            return
        packets = read_packets(container, picture_stream(container, source))
        times = (p.dts * float(p.time_base) for p in packets if p.dts is not None)
        for earlier, later in pairwise(times):
            if later < earlier - _JITTER_SECONDS:
                raise InvalidArgumentError(
                    f"The clock of {source.name} starts again after {earlier - info.origin:.0f} s, "
                    "as when recordings are joined; give them as separate parts, or remux the "
                    "file to MP4."
                )
