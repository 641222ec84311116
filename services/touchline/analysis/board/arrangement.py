"""Picks a scoreboard out of the words in a picture, by how they stand to one another. Pure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

from touchline.analysis.board.text import Box
from touchline.analysis.board.words import Sort, Word, clock_seconds

# In heights of the lettering.
_NAME_REACH = 9
_CLOCK_REACH = 10
_ROW_GAP = 2.5
_NEIGHBOURS = 5  # between two scores that have only a dash or a crest between them
_WIDEST = 50


@dataclass(frozen=True)
class Board:
    home: Word
    away: Word
    teams: tuple[Word, ...]
    """Two, or none where there are only crests."""
    clock: Word | None
    added_clock: Word | None
    """A second one, that counts added time while the first stands still."""
    half: int | None
    shows_added_time: bool

    @property
    def box(self) -> Box:
        return Box.around(word.box for word in (self.home, self.away, *self.teams))


def find_board(words: Sequence[Word]) -> Board | None:
    """Two numbers make a score if they have two names beside them, or a clock."""
    numbers, names = _all(Sort.NUMBER, words), _all(Sort.NAME, words)
    boards = [
        _with_clock(home, away, teams, words)
        for home, away in permutations(numbers, 2)
        for teams in (*_in_a_row(home.box, away.box, words), *_stacked(home.box, away.box, names))
    ]
    return min((board for board in boards if board.teams or board.clock), key=_doubt, default=None)


def _all(sort: Sort, words: Sequence[Word]) -> list[Word]:
    return [word for word in words if word.sort is sort]


def _alike(a: Box, b: Box) -> bool:
    return max(a.height, b.height) < 1.4 * min(a.height, b.height)


def _in_a_row(home: Box, away: Box, words: Sequence[Word]) -> Iterator[tuple[Word, ...]]:
    gap = home.gap_across(away) / home.height
    if home.left >= away.left or not home.level_with(away) or not _alike(home, away):
        return
    both = Box.around([home, away])
    row = [word for word in words if word.box.level_with(home)]
    between = [word for word in row if home.left < word.box.left and word.box.right < away.right]
    if gap > _WIDEST or _all(Sort.NUMBER, between):
        return
    near = [n for n in _all(Sort.NAME, row) if n.box.gap_across(both) < _NAME_REACH * home.height]
    near.sort(key=lambda name: name.box.gap_across(both))
    left = [name for name in near if name.box.left < home.left]
    right = [name for name in near if name.box.right > away.right]
    inner = sorted(_all(Sort.NAME, between), key=lambda name: name.box.left)
    if len(inner) > 1:  # 1 ENG FRA 0
        yield inner[0], inner[-1]
    elif inner:  # ENG 1 FRA 0, or 1 ENG 0 FRA
        yield from [(left[0], inner[0])] if left else [(inner[0], name) for name in right[:1]]
    elif gap < _NEIGHBOURS or _all(Sort.CLOCK, between):
        yield (left[0], right[0]) if left and right else ()


def _stacked(home: Box, away: Box, names: Sequence[Word]) -> Iterator[tuple[Word, ...]]:
    below = -0.3 * home.height < away.top - home.bottom < _ROW_GAP * home.height
    if not below or home.gap_across(away) > 0 or not _alike(home, away):
        return
    teams = []
    for score in (home, away):
        row = [name for name in names if name.box.level_with(score)]
        near = [name for name in row if name.box.gap_across(score) < 2 * _NAME_REACH * score.height]
        teams += sorted(near, key=lambda name: name.box.gap_across(score))[:1]
    yield tuple(teams) if len(teams) == 2 else ()


def _with_clock(home: Word, away: Word, teams: tuple[Word, ...], words: Sequence[Word]) -> Board:
    body, unit = Box.around(word.box for word in (home, away, *teams)), home.box.height
    near = [
        word
        for word in words
        if word.box.gap_across(body) < _CLOCK_REACH * unit
        and word.box.gap_down(body) < 1.5 * _ROW_GAP * unit
    ]
    clocks = sorted(_all(Sort.CLOCK, near), key=lambda clock: -(clock_seconds(clock.text) or 0))
    halves = _all(Sort.HALF, near)
    return Board(
        home,
        away,
        teams,
        clock=clocks[0] if clocks else None,
        added_clock=clocks[1] if len(clocks) > 1 else None,
        half=int(halves[0].text) if halves else None,
        shows_added_time=bool(_all(Sort.ADDED, near)),
    )


def _doubt(board: Board) -> tuple[bool, bool, float]:
    """The fullest board is likeliest, and then the one whose scores stand closest."""
    apart = Box.around([board.home.box, board.away.box])
    return not board.teams, not board.clock, (apart.width + apart.height) / board.home.box.height
