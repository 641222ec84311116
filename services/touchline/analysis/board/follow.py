"""Finds the match's own scoreboard in a video, and follows it from start to end."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TypeVar

from touchline.analysis.board import looks
from touchline.analysis.board.history import history_of
from touchline.analysis.board.layout import Find, Layout, layouts_of, same_teams
from touchline.analysis.board.ownership import own_layouts
from touchline.analysis.board.reading import Reading
from touchline.analysis.board.sampling import Readings, Sampler, evenly
from touchline.analysis.signals import Signals
from touchline.analysis.tasks import batches
from touchline.media.probe import VideoInfo
from touchline.media.source import Source
from touchline.timeline import Timeline
from touchline.work import Executor, Progress

Result = TypeVar("Result")

_FINDING, _READING = "finding the scoreboard", "reading the scoreboard"
_SEARCHES, _FRAMES_A_SEARCH = 3, 3
_MOSTLY = 0.85
_FRAMES_A_TASK = 24
_CLOSER_ROUNDS = 7
_MOST_FRAMES = 3  # times the even spread, however badly the board reads


class Follower:
    def __init__(
        self, source: Source, info: VideoInfo, executor: Executor, progress: Progress
    ) -> None:
        self._source, self._info, self._executor, self._progress = source, info, executor, progress

    def with_scoreboard(self, timeline: Timeline, signals: Signals) -> Timeline:
        """The timeline with its teams, periods and scores; or as it was, if no board is its own."""
        sampler = Sampler(signals, timeline)
        layouts = self._find(sampler.scouts())
        if not layouts:
            return timeline
        history = history_of(self._follow(layouts, sampler), timeline.shots)
        named = layouts[0].is_legible and (history.periods or history.scores)
        teams = layouts[0].teams if named else ()
        return replace(timeline, teams=teams, periods=history.periods, scores=history.scores)

    def _find(self, scouts: list[float]) -> list[Layout]:
        """Search a few of the scouts at a time, until what was found explains most of them."""
        finds: list[Find] = []
        layouts: list[Layout] = []
        shown: dict[float, int] = {}
        untried, finds_used = scouts, 0
        for done in range(_SEARCHES):
            self._progress(_FINDING, done / _SEARCHES)
            chosen = evenly([time for time in untried if time not in shown], _FRAMES_A_SEARCH)
            untried = [time for time in untried if time not in chosen]
            finds += self._each(looks.search, chosen, 1)
            found = layouts_of(finds)
            # One search alone may have taken a crest for a digit.
            if len(finds) > finds_used and (found[0].is_sure or done == _SEARCHES - 1):
                layouts, finds_used = found, len(finds)
                shown = dict(self._each(partial(looks.spot, layouts), scouts, _FRAMES_A_TASK))
            if len(shown) >= _MOSTLY * len(scouts):
                break
        return own_layouts(layouts, list(shown.values()), len(scouts))

    def _follow(self, layouts: list[Layout], sampler: Sampler) -> list[Reading]:
        self._progress(_READING, 0)
        readings = self._read(layouts, sampler.spread())
        if moved := self._moved(layouts[0], sampler.lost(readings)):
            readings |= self._read(moved, [time for time, read in readings.items() if not read])
        most = _MOST_FRAMES * len(readings)
        for done in range(_CLOSER_ROUNDS):
            self._progress(_READING, (1 + done / _CLOSER_ROUNDS) / 2)
            times = evenly(sampler.closer(readings), most - len(readings))
            readings |= self._read([*layouts, *moved], times)
        return [reading for time in sorted(readings) if (reading := readings[time])]

    def _moved(self, usual: Layout, times: list[float]) -> list[Layout]:
        """Where the board went, if it shifted to make room for a card or for added time."""
        found = layouts_of(self._each(looks.search, times, 1))
        return [
            other for other in found if other.finds > 1 and same_teams(other.teams, usual.teams)
        ]

    def _read(self, layouts: list[Layout], times: list[float]) -> Readings:
        readings = self._each(partial(looks.read, layouts), times, _FRAMES_A_TASK)
        return dict.fromkeys(times) | {reading.time: reading for reading in readings}

    def _each(
        self,
        task: Callable[[Source, VideoInfo, Sequence[float]], list[Result]],
        times: Sequence[float],
        least: int,
    ) -> list[Result]:
        work = partial(task, self._source, self._info)
        with closing(self._executor.map(work, batches(times, least))) as results:
            return [result for batch in results for result in batch]
