"""Reads a scoreboard whose layout is known, in frame after frame."""

import cv2
import numpy as np

from touchline.analysis.board.layout import Layout, Mark
from touchline.analysis.board.ocr import read_line
from touchline.analysis.board.reading import FULL_TIMES, Goals, Reading
from touchline.analysis.board.text import Box, Line
from touchline.analysis.board.words import clock_seconds
from touchline.media.pictures import Grey

_SAME_NAME, _SAME_SIGN = 0.7, 0.9  # likeness; 1T is much like 2T
_UNCHANGED = 24  # grey levels; compression moves a pixel by less, and a new digit by more
_TOGETHER = 4  # heights
_MARGINS = [(0.15, 0.12), (0.0, 0.0), (0.3, 0.06)]  # across and down, in heights
_MOST_GOALS = 19


class BoardReader:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._last: tuple[list[Grey], Goals] | None = None

    def sees(self, picture: Grey) -> bool:
        """Not when the board is away or another match's. With no marks, its clock tells."""
        if self._layout.marks:
            return all(mark.likeness(picture) > _SAME_NAME for mark in self._layout.marks)
        return _clock(picture, self._layout.clock) is not None

    def read(self, time: float, picture: Grey) -> Reading:
        layout = self._layout
        clock = _clock(picture, layout.clock)
        added = _clock(picture, layout.added_clock, "+") if clock in FULL_TIMES else None
        if clock and added:
            clock += added
        in_added_time = added is not None or _sign(picture, layout.added_time) is not None
        half = _sign(picture, layout.half)
        return Reading(
            time, self._goals(picture), clock, int(half) if half else None, in_added_time
        )

    def _goals(self, picture: Grey) -> Goals | None:
        boxes = self._layout.home, self._layout.away
        looks = [np.asarray(cv2.blur(picture[box.pixels], (3, 3)), np.uint8) for box in boxes]
        if self._last and all(
            cv2.absdiff(now, then).max() < _UNCHANGED
            for now, then in zip(looks, self._last[0], strict=True)
        ):
            return self._last[1]
        goals = _agreed_score(picture, *boxes)
        if goals:
            self._last = looks, goals
        return goals


def _sign(picture: Grey, mark: Mark | None) -> str | None:
    return mark.text if mark and mark.likeness(picture) > _SAME_SIGN else None


def _clock(picture: Grey, box: Box | None, prefix: str = "") -> int | None:
    if box is None:
        return None
    # It may have been found at 9:59 or at 99:59, with a digit still to come.
    short = box.width < 2.9 * box.height
    line = read_line(picture, box.padded(short * box.height / 3), figures=True)
    return clock_seconds(line.text.removeprefix(prefix))


def _agreed_score(picture: Grey, home: Box, away: Box) -> Goals | None:
    """A digit hangs on its crop: a close one makes 7 a 1, and a loose one takes in a border."""
    read: list[Goals] = []
    for across, down in _MARGINS:
        if goals := _score(picture, home, away, (across * home.height, down * home.height)):
            if goals in read:
                return goals
            read.append(goals)
    return read[0] if read else None


def _score(picture: Grey, home: Box, away: Box, margins: tuple[float, float]) -> Goals | None:
    if home.level_with(away) and home.gap_across(away) < _TOGETHER * home.height:
        lines = 2 * [read_line(picture, Box.around([home, away]).padded(*margins), figures=True)]
    else:
        boxes = home.padded(*margins), away.padded(*margins)
        lines = [read_line(picture, box, figures=True, lone=True) for box in boxes]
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
