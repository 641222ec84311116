"""Reads a scoreboard whose layout is known, in frame after frame."""

import cv2

from touchline.analysis.board.layout import Layout
from touchline.analysis.board.ocr import read_line
from touchline.analysis.board.reading import Goals, Reading
from touchline.analysis.board.text import Box, Line
from touchline.analysis.board.words import clock_seconds
from touchline.media.pictures import Grey
from touchline.timeline.match import PERIOD_MINUTES

_UNCHANGED = 24  # grey levels; compression moves a pixel by less, and a new digit by more
_TOGETHER = 4  # heights
_MOST_GOALS = 19
_FULL_TIMES = [60 * minutes.end for minutes in PERIOD_MINUTES.values()]


class BoardReader:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._last: tuple[list[Grey], Goals] | None = None

    def sees(self, picture: Grey) -> bool:
        """A board with only crests is known by its clock."""
        if self._layout.names:
            return self._layout.is_in(picture)
        return _clock(picture, self._layout.clock) is not None

    def read(self, time: float, picture: Grey) -> Reading:
        layout = self._layout
        clock = _clock(picture, layout.clock)
        added = _clock(picture, layout.added_clock) if clock in _FULL_TIMES else None
        if clock and added:
            clock += added
        in_added_time = layout.shows_added_time or added is not None
        return Reading(time, self._goals(picture), clock, layout.half, in_added_time)

    def _goals(self, picture: Grey) -> Goals | None:
        boxes = self._layout.home, self._layout.away
        looks = [cv2.blur(picture[box.pixels], (3, 3)) for box in boxes]
        if self._last and all(
            cv2.absdiff(now, then).max() < _UNCHANGED
            for now, then in zip(looks, self._last[0], strict=True)
        ):
            return self._last[1]
        goals = _score(picture, *boxes)
        if goals:
            self._last = looks, goals
        return goals


def _clock(picture: Grey, box: Box | None) -> int | None:
    if box is None:
        return None
    # It may have been found at 9:59 or at 99:59, with a digit still to come.
    short = box.width < 2.9 * box.height
    return clock_seconds(read_line(picture, box.padded(short * box.height / 3), figures=True).text)


def _score(picture: Grey, home: Box, away: Box) -> Goals | None:
    if home.level_with(away) and home.gap_across(away) < _TOGETHER * home.height:
        lines = 2 * [read_line(picture, Box.around([home, away]), figures=True)]
    else:
        lines = [read_line(picture, box, figures=True) for box in (home, away)]
    ours, theirs = _number(lines[0], home, away), _number(lines[1], away, home)
    return None if ours is None or theirs is None else (ours, theirs)


def _number(line: Line, box: Box, other: Box) -> int | None:
    """The digits in `box`, and not the other side's, nor a bar between that was read as a one."""
    reach = 0.75 * box.height
    if box.level_with(other):
        reach = min(reach, 0.4 * abs(box.centre - other.centre))
    digits = "".join(
        character
        for character, centre in zip(line.text, line.centres, strict=True)
        if character.isdigit() and abs(centre - box.centre) < reach
    )
    return int(digits) if digits and int(digits) <= _MOST_GOALS else None
