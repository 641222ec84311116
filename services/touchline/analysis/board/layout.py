"""Where one scoreboard keeps each of its parts, so that it can be read without a search."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from statistics import median

import cv2

from touchline.analysis.board.arrangement import Board
from touchline.analysis.board.text import Box
from touchline.analysis.board.words import Word
from touchline.media.pictures import Grey

Find = tuple[Board, Grey]
"""A board, and the picture that it was found in."""

_SAME_NAME = 0.6
_SAME_CREST = 0.85
_FAINTEST_CREST = 15  # grey levels of spread


@dataclass(frozen=True)
class Mark:
    """A word that does not change, which is quicker and surer to know by its look than to read."""

    text: str
    box: Box
    look: Grey

    def likeness(self, picture: Grey) -> float:
        """A correlation: near 1 where the picture has the same word in the same place."""
        there = picture[self.box.padded(1, 1).pixels]
        return float(cv2.matchTemplate(there, self.look, cv2.TM_CCOEFF_NORMED).max())


@dataclass(frozen=True)
class Layout:
    teams: tuple[str, ...]
    marks: tuple[Mark, ...]
    """The teams' names; or else their crests, if those were seen to stay put."""
    home: Box
    away: Box
    clock: Box | None
    added_clock: Box | None
    half: Mark | None
    added_time: Mark | None
    finds: int
    """How many searches agreed on it."""
    is_legible: bool
    """False if they never spelt a name the same way twice."""

    @property
    def is_sure(self) -> bool:
        return self.finds > 1 and self.is_legible


def layouts_of(found: Sequence[Find]) -> list[Layout]:
    """One for each board, from all the pictures that it was found in."""
    groups: list[list[Find]] = []
    for board, picture in sorted(found, key=lambda find: not find[0].teams):
        for group in groups:
            if _same_board(group[0][0], board):
                group.append((board, picture))
                break
        else:
            groups.append([(board, picture)])
    return [_agreed(group) for group in sorted(groups, key=len, reverse=True)]


def same_teams(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """Allowing for a letter misread."""
    return len(ours) == len(theirs) and all(
        SequenceMatcher(None, a, b).ratio() > _SAME_NAME for a, b in zip(ours, theirs, strict=True)
    )


def _same_board(named: Board, other: Board) -> bool:
    placed = named.home.box.meets(other.home.box) and named.away.box.meets(other.away.box)
    names = [[team.text for team in board.teams] for board in (named, other)]
    return placed and (not other.teams or same_teams(*names))


def _agreed(group: list[Find]) -> Layout:
    boards = [board for board, _ in group]
    first, picture = group[0]
    named = [[team.text for team in board.teams] for board in boards if board.teams]
    spellings = list(zip(*named, strict=True))
    clocks = [board.clock.box for board in boards if board.clock]
    added_clocks = [board.added_clock.box for board in boards if board.added_clock]
    return Layout(
        teams=tuple(_likeliest(names) for names in spellings),
        marks=tuple(_mark(team, picture) for team in first.teams) or _crests(group),
        home=_middling(board.home.box for board in boards),
        away=_middling(board.away.box for board in boards),
        clock=_middling(clocks) if clocks else None,
        added_clock=_middling(added_clocks) if added_clocks else None,
        half=next((_mark(b.half, where) for b, where in group if b.half), None),
        added_time=next((_mark(b.added_time, where) for b, where in group if b.added_time), None),
        finds=len(boards),
        is_legible=all(len(set(names)) < max(len(names), 2) for names in spellings),
    )


def _mark(word: Word, picture: Grey) -> Mark:
    return Mark(word.text, word.box, picture[word.box.pixels].copy())


def _crests(group: list[Find]) -> tuple[Mark, ...]:
    """What stands either side of the score, where it is the same in every picture."""
    (board, picture), *others = group
    score, unit = Box.around([board.home.box, board.away.box]), board.home.box.height
    sides = [
        replace(score, left=left, right=left + unit).inside(*picture.shape[::-1])
        for left in (score.left - 1.3 * unit, score.right + 0.3 * unit)
    ]
    marks = [Mark("", box, picture[box.pixels].copy()) for box in sides if box.width > unit / 2]
    return tuple(
        mark
        for mark in marks
        if mark.look.std() > _FAINTEST_CREST
        and not (board.clock and board.clock.box.meets(mark.box))
        and min((mark.likeness(other) for _, other in others), default=0) > _SAME_CREST
    )


def _likeliest(spellings: Sequence[str]) -> str:
    """The commonest; and of those the nearest to three letters, as most boards have."""
    counts = Counter(spellings)
    return min(counts, key=lambda name: (-counts[name], len(name) != 3, -len(name)))


def _middling(boxes: Iterable[Box]) -> Box:
    return Box(*map(median, zip(*(box.edges for box in boxes), strict=True)))
