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
_LEAN = 3
_NEIGHBOURS = 5  # between two scores that have only a dash or a crest between them


@dataclass(frozen=True)
class Board:
    home: Word
    away: Word
    teams: tuple[Word, ...]
    """Two, or none where there are only crests."""
    clock: Word | None
    added_clock: Word | None
    """A second one, that counts added time while the first stands still."""
    half: Word | None
    added_time: Word | None


def find_board(words: Sequence[Word]) -> Board | None:
    """Two numbers make a score if they have two names beside them, or a clock."""
    numbers, names = _all(Sort.NUMBER, words), _all(Sort.NAME, words)
    boards = [
        _with_clock(home, away, teams, words)
        for home, away in permutations(numbers, 2)
        for teams in (*_in_a_row(home.box, away.box, words), *_stacked(home.box, away.box, names))
    ]
    return min(filter(_is_plausible, boards), key=_doubt, default=None)


def _is_plausible(board: Board) -> bool:
    if not board.teams:
        return board.clock is not None
    first, second = board.teams
    if first.text == second.text:  # an advertising board says one thing over and over
        return False
    # Any caption has words and numbers. With no clock, it must look like a score and nothing else.
    lean = first.box.centre + second.box.centre - board.home.box.centre - board.away.box.centre
    mirrored = abs(lean) < _LEAN * board.home.box.height and first.box.level_with(second.box)
    return bool(board.clock) or board.home.dashed or mirrored


def _all(sort: Sort, words: Sequence[Word]) -> list[Word]:
    return [word for word in words if word.sort is sort]


def _alike(a: Box, b: Box) -> bool:
    return max(a.height, b.height) < 1.6 * min(a.height, b.height)


def _in_a_row(home: Box, away: Box, words: Sequence[Word]) -> Iterator[tuple[Word, ...]]:
    gap = home.gap_across(away) / home.height
    if home.left >= away.left or not home.level_with(away) or not _alike(home, away):
        return
    both = Box.around([home, away])
    row = [word for word in words if word.box.level_with(home)]
    between = [word for word in row if home.left < word.box.left and word.box.right < away.right]
    if _all(Sort.NUMBER, between):
        return
    names = sorted(_all(Sort.NAME, row), key=lambda name: name.box.gap_across(both))
    inner = sorted(_all(Sort.NAME, between), key=lambda name: name.box.left)
    left = _chain(home, [name for name in names if name.box.left < home.left])
    right = _chain(away, [name for name in names if name.box.right > away.right])
    if len(inner) > 1:  # 1 ENG FRA 0
        if _chain(home, inner[:1]) and _chain(away, inner[-1:]):
            yield inner[0], inner[-1]
    elif inner:  # ENG 1 FRA 0, or 1 ENG 0 FRA
        yield from [(left[0], inner[0])] if left else [(inner[0], name) for name in right[:1]]
    elif gap < _NEIGHBOURS or _all(Sort.CLOCK, between):
        if left and right:  # ENG 1-0 FRA
            yield left[0], right[0]
        else:  # ENG FRA 1-0
            yield next((tuple(side) for side in (left[1::-1], right[:2]) if len(side) == 2), ())


def _chain(score: Box, names: Sequence[Word]) -> list[Word]:
    """Those that lead away from a score with no great gap."""
    chain, last = [], score
    for name in names:
        if name.box.gap_across(last) > _NAME_REACH * score.height:
            break
        chain.append(name)
        last = name.box
    return chain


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
    return Board(
        home,
        away,
        teams,
        clock=clocks[0] if clocks else None,
        added_clock=clocks[1] if len(clocks) > 1 else None,
        half=next(iter(_all(Sort.HALF, near)), None),
        added_time=next(iter(_all(Sort.ADDED, near)), None),
    )


def _doubt(board: Board) -> tuple[bool, bool, bool, float]:
    """The fullest board is likeliest, and then the one whose scores stand closest."""
    apart = Box.around([board.home.box, board.away.box])
    distance = (apart.width + apart.height) / board.home.box.height
    return not board.teams, not board.clock, not board.home.dashed, distance
