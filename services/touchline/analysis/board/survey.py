"""Looks for a scoreboard anywhere along the top or the bottom of one picture."""

import numpy as np

from touchline.analysis.board.arrangement import Board, find_board
from touchline.analysis.board.lettering import find_lines, read_rows
from touchline.analysis.board.words import Sort, Word, words_in
from touchline.media.pictures import Grey

_BAND = 0.25  # of the height between any black bars
_BLACK = 32
_LONGEST_NAME = 20


def survey(picture: Grey) -> Board | None:
    partial = None
    for band in _bands(picture):
        words = words_in(find_lines(picture, band))
        board = find_board(words)
        if not (board and board.teams):
            board = find_board([*words, *_passed_over(picture, words)]) or board
        if board and board.clock:
            return board
        partial = partial or board
    return partial


def _bands(picture: Grey) -> list[slice]:
    lit = np.flatnonzero(picture.max(axis=1) > _BLACK)
    if not len(lit):
        return []
    top, bottom = max(int(lit[0]) - 8, 0), min(int(lit[-1]) + 8, len(picture))
    depth = round(_BAND * (bottom - top))
    return [slice(top, top + depth), slice(bottom - depth, bottom)]


def _passed_over(picture: Grey, words: list[Word]) -> list[Word]:
    """Lone digits above all. They are sought by a clock, or else in a row of just two names."""
    clocks = [word.box for word in words if word.sort is Sort.CLOCK]
    names = [w.box for w in words if w.sort is Sort.NAME and len(w.text) <= _LONGEST_NAME]
    if clocks:
        around = clocks[0].padded(30 * clocks[0].height, 3 * clocks[0].height)
        anchors = [
            word.box
            for word in words
            if max(word.box.gap_across(around), word.box.gap_down(around)) < 0
        ]
    else:
        anchors = [box for box in names if 2 <= sum(box.level_with(other) for other in names) <= 3]
    return [
        word
        for word in words_in(read_rows(picture, anchors))
        if not any(_covers(known, word) for known in words)
    ]


def _covers(known: Word, word: Word) -> bool:
    return known.box.level_with(word.box) and known.box.gap_across(word.box) < -word.box.height / 3
