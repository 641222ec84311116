"""Looks for a scoreboard anywhere along the top or the bottom of one picture."""

from collections.abc import Iterator

import numpy as np

from touchline.analysis.board.arrangement import Board, find_board
from touchline.analysis.board.lettering import find_lines, read_blots, read_rows
from touchline.analysis.board.text import Box
from touchline.analysis.board.words import Sort, Word, words_in
from touchline.media.pictures import Grey

_BAND = 0.25  # of the height between any black bars
_BLACK = 32
_LONGEST_NAME = 20


def survey(picture: Grey) -> Board | None:
    boards = []
    for band in _bands(picture):
        for words in _attempts(picture, band):
            if board := find_board(words):
                if board.teams and board.clock:
                    return board
                boards.append(board)
        if any(board.clock for board in boards):
            break
    # Of boards that are as full, the first is best: later attempts take more crests for noughts.
    return min(boards, key=lambda board: (not board.teams, not board.clock), default=None)


def _attempts(picture: Grey, band: slice) -> Iterator[list[Word]]:
    """The detector's words; then with those it passed over, lone digits above all."""
    detected = words_in(find_lines(picture, band))
    yield detected
    rows = _likely_rows(detected)
    detected = _joined(detected, words_in(read_blots(picture, rows)))
    yield detected
    across = words_in(read_rows(picture, rows))
    yield _joined(detected, across)
    yield _joined(across, detected)


def _joined(trusted: list[Word], others: list[Word]) -> list[Word]:
    return [*trusted, *(word for word in others if not any(_covers(t, word) for t in trusted))]


def _bands(picture: Grey) -> list[slice]:
    lit = np.flatnonzero(picture.max(axis=1) > _BLACK)
    if not len(lit):
        return []
    top, bottom = max(int(lit[0]) - 8, 0), min(int(lit[-1]) + 8, len(picture))
    depth = max(round(_BAND * (bottom - top)), 1)
    return [slice(top, top + depth), slice(bottom - depth, bottom)]


def _likely_rows(words: list[Word]) -> list[Box]:
    """Words near a clock; or, if there is none, in a row of just two or three names."""
    if clock := next((word.box for word in words if word.sort is Sort.CLOCK), None):
        around = clock.padded(30 * clock.height, 5.5 * clock.height)
        return [word.box for word in words if word.box.meets(around)]
    names = [w.box for w in words if w.sort is Sort.NAME and len(w.text) <= _LONGEST_NAME]
    return [box for box in names if 2 <= sum(box.level_with(other) for other in names) <= 3]


def _covers(known: Word, word: Word) -> bool:
    overlap = -known.box.gap_across(word.box)
    return known.box.level_with(word.box) and overlap > min(known.box.height, word.box.height) / 3
