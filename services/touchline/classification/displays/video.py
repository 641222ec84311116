"""The clip under its heat map, above a panel with the verdict and the strip."""

from collections.abc import Callable, Generator
from contextlib import closing
from fractions import Fraction
from pathlib import Path

from touchline.classification.displays.canvas import MUTED, Canvas, Style
from touchline.classification.displays.footage import Footage, Recording, fitted
from touchline.classification.displays.heat import overlaid
from touchline.classification.displays.moments import Moments
from touchline.classification.displays.strip import Strip, timecode
from touchline.classification.displays.titles import Titles
from touchline.media.pictures import Pictures, Size
from touchline.media.writer import PictureFormat, write_mp4

LONGEST_PLAYED_SECONDS = 45
"""Of a longer clip, only the frames that the model saw are shown."""

_SLIDE_RATE, _SLIDE_SECONDS, _SHORTEST_SHOW_SECONDS = Fraction(10), 0.6, 3
_LONG_SIDE, _SHORT_SIDE, _LEAST_LONG_SIDE, _LEAST_WIDTH = 1280, 720, 640, 360
_MARGIN, _TITLE_HEIGHT, _STRIP_HEIGHT = 16, 48, 44
_CLOCK, _CLOCK_WIDTH = Style(15, MUTED), 64


def write_video(
    path: Path, footage: Footage, moments: Moments, titles: Titles, advance: Callable[[float], None]
) -> None:
    screen = _Screen(footage, moments, titles)
    moving = len(moments.times) > 1 and footage.span.duration <= LONGEST_PLAYED_SECONDS
    if isinstance(footage, Recording) and moving:
        rate = footage.frame_rate
        count = max(round(footage.span.duration * rate), 1)
        times = [footage.span.start + float(number / rate) for number in range(count)]
        pictures: Generator[Pictures, None, None] = footage.play(count, screen.picture_size)
        repeats = 1
    else:
        rate, times = _SLIDE_RATE, moments.times
        pictures = footage.pictures(times, screen.picture_size)
        repeats = round(max(_SLIDE_SECONDS, _SHORTEST_SHOW_SECONDS / len(times)) * rate)
    with (
        write_mp4(path, PictureFormat(*screen.size, rate), sound=False) as writer,
        closing(pictures),
    ):
        for done, (time, picture) in enumerate(zip(times, pictures, strict=True), 1):
            drawn = screen.showing(picture, time)
            for _ in range(repeats):
                writer.add_rgb(drawn)
            advance(done / len(times))


class _Screen:
    """The panel lies under the picture, so that it hides nothing that the model looked at."""

    def __init__(self, footage: Footage, moments: Moments, titles: Titles) -> None:
        self._moments, self._span = moments, footage.span
        timed = len(moments.times) > 1
        panel = _TITLE_HEIGHT + (_STRIP_HEIGHT + _MARGIN if timed else 4)
        self.picture_size = width, self._top = _picture_size(footage.size, panel)
        self.size = Size(max(width, _LEAST_WIDTH), self._top + panel)
        self._canvas, room = Canvas(self.size), self.size.width - 2 * _MARGIN
        self._baseline = self._top + 34
        self._strip = Strip(moments, self._span, Size(room, _STRIP_HEIGHT)) if timed else None
        titles.draw(self._canvas, _MARGIN, self._baseline, 24, room - timed * _CLOCK_WIDTH)
        self._panel = self._canvas.pixels[self._top :].copy()

    def showing(self, picture: Pictures, time: float) -> Pictures:
        """The next call draws over what this returns."""
        canvas, left = self._canvas, (self.size.width - self.picture_size.width) // 2
        canvas.paste(overlaid(picture, self._moments.map_at(time)), left, 0)
        if self._strip:
            canvas.paste(self._panel, 0, self._top)
            canvas.paste(self._strip.with_playhead(time), _MARGIN, self._top + _TITLE_HEIGHT)
            clock = timecode(time, self._span)
            canvas.write_up_to(clock, self.size.width - _MARGIN, self._baseline, _CLOCK)
        return canvas.pixels


def _picture_size(own: Size, panel: int) -> Size:
    """Its own, unless that is tiny, or over 720p with the panel."""
    width, height = (
        (_LONG_SIDE, _SHORT_SIDE) if own.width >= own.height else (_SHORT_SIDE, _LONG_SIDE)
    )
    side = max(*own, _LEAST_LONG_SIDE)
    return fitted(own, Size(min(width, side), min(height - panel, side)))
