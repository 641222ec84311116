"""The tasks that decode frames and look at them. Each depends only on its arguments."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from touchline.analysis.board.layout import Find, Layout
from touchline.analysis.board.reader import BoardReader
from touchline.analysis.board.reading import Reading
from touchline.analysis.board.survey import survey
from touchline.media.pictures import Grey, Size, read_greys
from touchline.media.probe import VideoInfo
from touchline.media.source import Source

_LONG_SIDE = 1280
_LEGIBLE_PIXELS = 4.2  # in a lower clock 07 reads as 01 every time, and none is better than that


def picture_size(width: int, height: int) -> Size:
    """Boards are read at one size, since they take much the same share of any picture."""
    scale = _LONG_SIDE / max(width, height)
    return Size(max(round(width * scale), 1), max(round(height * scale), 1))


def search(source: Source, info: VideoInfo, times: Sequence[float]) -> list[Find]:
    least = _LEGIBLE_PIXELS * _LONG_SIDE / max(info.width, info.height)
    finds = []
    for _, picture in _pictures(source, info, times):
        if board := survey(picture):
            if board.clock and board.clock.box.height < least:
                board = replace(board, clock=None)
            finds.append((board, picture))
    return finds


def spot(
    layouts: Sequence[Layout], source: Source, info: VideoInfo, times: Sequence[float]
) -> list[tuple[float, int]]:
    """The first of `layouts` that each frame shows, for the frames that show one."""
    readers = [BoardReader(layout) for layout in layouts]
    return [
        (time, readers.index(reader))
        for time, picture in _pictures(source, info, times)
        if (reader := _first_to_see(readers, picture))
    ]


def read(
    layouts: Sequence[Layout], source: Source, info: VideoInfo, times: Sequence[float]
) -> list[Reading]:
    readers = [BoardReader(layout) for layout in layouts]
    return [
        reader.read(time, picture)
        for time, picture in _pictures(source, info, times)
        if (reader := _first_to_see(readers, picture))
    ]


def _first_to_see(readers: list[BoardReader], picture: Grey) -> BoardReader | None:
    return next((reader for reader in readers if reader.sees(picture)), None)


def _pictures(
    source: Source, info: VideoInfo, times: Sequence[float]
) -> Iterator[tuple[float, Grey]]:
    return read_greys(source, info, picture_size(info.width, info.height), times)
