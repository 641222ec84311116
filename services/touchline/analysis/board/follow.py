"""Finds the match's own scoreboard in a video, and follows it from start to end."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TypeVar

from touchline.analysis.board.arrangement import Board
from touchline.analysis.board.history import history_of
from touchline.analysis.board.layout import Layout, layouts_of, same_teams
from touchline.analysis.board.reader import BoardReader
from touchline.analysis.board.reading import Reading
from touchline.analysis.board.sampling import Sampler, evenly
from touchline.analysis.board.survey import survey
from touchline.analysis.signals import Signals
from touchline.analysis.tasks import batches
from touchline.media.pictures import Grey, Size, read_greys
from touchline.media.probe import VideoInfo
from touchline.media.source import Source
from touchline.timeline import Timeline
from touchline.work import Executor, Progress

Result = TypeVar("Result")

_LONG_SIDE = 1280
_LEGIBLE_PIXELS = 4.2  # in a lower clock 07 reads as 01 every time, and none is better than that
_SURVEYS, _FRAMES_A_SURVEY = 3, 3
_FRAMES_A_TASK = 24
_FAIR_SHARE = 0.4  # of ordinary play
_MOSTLY = 0.85
_CLEAR_LEAD = 2  # times as often as any other match's board
_MOST_ROUNDS = 8
_MOST_FRAMES = 3  # times the even spread, however badly the board reads


def picture_size(width: int, height: int) -> Size:
    """Boards are read at one size, since they take much the same share of any picture."""
    scale = _LONG_SIDE / max(width, height)
    return Size(round(width * scale), max(round(height * scale), 1))


class Follower:
    def __init__(
        self, source: Source, info: VideoInfo, executor: Executor, progress: Progress
    ) -> None:
        self._source, self._info, self._executor, self._progress = source, info, executor, progress

    def with_scoreboard(self, timeline: Timeline, signals: Signals) -> Timeline:
        """The timeline with its teams, periods and scores; or as it was, if no board is its own."""
        sampler = Sampler(signals, timeline)
        layouts = self._own_layouts(sampler.scouts())
        if not layouts:
            return timeline
        history = history_of(self._readings(layouts, sampler), timeline.shots)
        named = layouts[0].is_legible and (history.periods or history.scores)
        teams = layouts[0].teams if named else ()
        return replace(timeline, teams=teams, periods=history.periods, scores=history.scores)

    def _own_layouts(self, scouts: list[float]) -> list[Layout]:
        """Most videos have one. A board that moves has more, all with the same teams."""
        finds: list[tuple[Board, Grey]] = []
        layouts: list[Layout] = []
        shown: dict[float, int] = {}
        untried, spotted_with = scouts, 0
        for left in reversed(range(_SURVEYS)):
            self._progress("finding the scoreboard", 1 - (left + 1) / _SURVEYS)
            chosen = evenly([time for time in untried if time not in shown], _FRAMES_A_SURVEY)
            untried = [time for time in untried if time not in chosen]
            finds += self._each(_survey, chosen, 1)
            found = layouts_of(finds)
            # One search alone may have taken a crest for a digit.
            if found and (found[0].is_sure or not left) and len(finds) > spotted_with:
                layouts, spotted_with = found, len(finds)
                shown = dict(self._each(partial(_spot, layouts), scouts, _FRAMES_A_TASK))
            if len(shown) >= _MOSTLY * len(scouts):
                break
        return _own(layouts, list(shown.values()), len(scouts))

    def _readings(self, layouts: list[Layout], sampler: Sampler) -> list[Reading]:
        readings: dict[float, Reading | None] = {}
        times = sampler.spread()
        most = _MOST_FRAMES * len(times)
        for done in range(_MOST_ROUNDS):
            self._progress("reading the scoreboard", done / _MOST_ROUNDS)
            readings |= dict.fromkeys(times)
            readings |= {
                r.time: r for r in self._each(partial(_read, layouts), times, _FRAMES_A_TASK)
            }
            times = evenly(sampler.closer(readings), most - len(readings))
        return [reading for time in sorted(readings) if (reading := readings[time])]

    def _each(
        self,
        task: Callable[[Source, VideoInfo, Sequence[float]], list[Result]],
        times: Sequence[float],
        least: int,
    ) -> list[Result]:
        work = partial(task, self._source, self._info)
        with closing(self._executor.map(work, batches(times, least))) as results:
            return [result for batch in results for result in batch]


def _own(layouts: list[Layout], shown: list[int], scouts: int) -> list[Layout]:
    """Those of the match that is on screen through a fair share of play, and far more than any."""
    used = sorted(set(shown), key=lambda index: (not layouts[index].teams, -shown.count(index)))
    matches: list[list[int]] = []
    for index in used:
        for match in matches:
            if same_teams(layouts[match[0]].teams, layouts[index].teams):
                match.append(index)
                break
        else:
            matches.append([index])
    counts = [sum(map(shown.count, match)) for match in matches]
    most, rival, *_ = *sorted(counts, reverse=True), 0, 0
    if not most or most < max(_FAIR_SHARE * scouts, _CLEAR_LEAD * rival):
        return []
    return [layouts[index] for index in matches[counts.index(most)]]


def _survey(source: Source, info: VideoInfo, times: Sequence[float]) -> list[tuple[Board, Grey]]:
    pictures = read_greys(source, info, picture_size(info.width, info.height), times)
    finds = [(board, picture) for _, picture in pictures if (board := survey(picture))]
    least = _LEGIBLE_PIXELS * _LONG_SIDE / max(info.width, info.height)
    return [
        (
            replace(board, clock=None) if board.clock and board.clock.box.height < least else board,
            at,
        )
        for board, at in finds
    ]


def _spot(
    layouts: list[Layout], source: Source, info: VideoInfo, times: Sequence[float]
) -> list[tuple[float, int]]:
    """The first of `layouts` that each frame shows, for the frames that show one."""
    spotted = []
    for time, picture in read_greys(source, info, picture_size(info.width, info.height), times):
        shown = (index for index, layout in enumerate(layouts) if BoardReader(layout).sees(picture))
        if (index := next(shown, None)) is not None:
            spotted.append((time, index))
    return spotted


def _read(
    layouts: list[Layout], source: Source, info: VideoInfo, times: Sequence[float]
) -> list[Reading]:
    readers, readings = [BoardReader(layout) for layout in layouts], []
    for time, picture in read_greys(source, info, picture_size(info.width, info.height), times):
        if reader := next((reader for reader in readers if reader.sees(picture)), None):
            readings.append(reader.read(time, picture))
    return readings
