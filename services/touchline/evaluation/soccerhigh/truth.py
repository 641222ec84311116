"""The shots that an editor kept, from a half's `.srt` file."""

import re

from touchline.errors import InvalidArgumentError
from touchline.evaluation.files import read_text
from touchline.evaluation.soccerhigh.games import Frames, frames_between
from touchline.media.source import Source

_TIME = r"(\d\d?):([0-5]\d):([0-5]\d[,.]\d{1,3})"
_TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}\s*")


def read_truth(source: Source) -> tuple[Frames, ...]:
    shots = []
    for number, line in enumerate(read_text(source).splitlines(), 1):
        if ":" not in line:  # a counter, a caption such as "Segment 3", or a blank
            continue
        timing = _TIMING.fullmatch(line)
        times = timing and (_seconds(*timing.group(1, 2, 3)), _seconds(*timing.group(4, 5, 6)))
        if not times or times[0] > times[1]:
            raise InvalidArgumentError(
                f"Line {number} of {source.name} is not a start and then an end, such as "
                "00:01:40,500 --> 00:01:44,500; restore it from the original."
            )
        shots.append(frames_between(*times))
    return tuple(shots)


def _seconds(hours: str, minutes: str, seconds: str) -> float:
    return int(hours) * 3600 + int(minutes) * 60 + float(seconds.replace(",", "."))
