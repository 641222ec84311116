"""Where one scoreboard keeps each of its parts, so that it can be read without a search."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from statistics import median

import cv2

from touchline.analysis.board.arrangement import Board
from touchline.analysis.board.text import Box
from touchline.media.pictures import Grey

_SAME_NAME = 0.6
_SAME_LOOK = 0.7  # correlation


@dataclass(frozen=True)
class Layout:
    teams: tuple[str, ...]
    names: tuple[tuple[Box, Grey], ...]
    """Where the teams' names are, and how they look there."""
    home: Box
    away: Box
    clock: Box | None
    added_clock: Box | None
    half: int | None
    shows_added_time: bool

    def is_in(self, picture: Grey) -> bool:
        """Not when the board is away, under a banner, or that of another match."""
        return all(
            cv2.matchTemplate(picture[box.padded(1, 1).pixels], look, cv2.TM_CCOEFF_NORMED).max()
            > _SAME_LOOK
            for box, look in self.names
        )


def layouts_of(found: Sequence[tuple[Board, Grey]]) -> list[Layout]:
    """One for each board, from all the pictures that it was found in."""
    groups: list[list[tuple[Board, Grey]]] = []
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
    placed = all(
        max(a.box.gap_across(b.box), a.box.gap_down(b.box)) < 0
        for a, b in ((named.home, other.home), (named.away, other.away))
    )
    names = [[team.text for team in board.teams] for board in (named, other)]
    return placed and (not other.teams or same_teams(*names))


def _agreed(group: list[tuple[Board, Grey]]) -> Layout:
    boards = [board for board, _ in group]
    first, picture = group[0]
    spellings = zip(*([team.text for team in b.teams] for b in boards if b.teams), strict=True)
    clocks = [board.clock.box for board in boards if board.clock]
    added_clocks = [board.added_clock.box for board in boards if board.added_clock]
    return Layout(
        teams=tuple(_likeliest(names) for names in spellings),
        names=tuple((team.box, picture[team.box.pixels].copy()) for team in first.teams),
        home=_middling(board.home.box for board in boards),
        away=_middling(board.away.box for board in boards),
        clock=_middling(clocks) if clocks else None,
        added_clock=_middling(added_clocks) if added_clocks else None,
        half=next((board.half for board in boards if board.half), None),
        shows_added_time=all(board.shows_added_time for board in boards),
    )


def _likeliest(spellings: Sequence[str]) -> str:
    """The commonest; and of those the nearest to three letters, as most boards have."""
    counts = Counter(spellings)
    return min(counts, key=lambda name: (-counts[name], len(name) != 3, -len(name)))


def _middling(boxes: Iterable[Box]) -> Box:
    return Box(*map(median, zip(*(box.edges for box in boxes), strict=True)))
