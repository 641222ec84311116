"""Paints the scoreboard."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from touchline.demo.board import Board, ClockSide, Layout, Paint
from touchline.demo.cast import CLUBS
from touchline.demo.paint import NAVY, Picture, filled, label, shrunk
from touchline.demo.script import FRAME_RATE, HEIGHT, WIDTH, Script, Take
from touchline.timeline import PERIOD_MINUTES, Camera, MatchTime

_OVERSAMPLING = 3
_MARGINS = np.array([24, 16])
_ROW, _LETTER = 20, 11
_LEAST_REVOKED_SECONDS = 8

_Cell = tuple[str, int, Paint]
"""Its text, its width and its colours."""


def score_on_air(board: Board, script: Script, take: Take, frame: int) -> tuple[int, int] | None:
    """None while the scoreboard is off the screen."""
    wanted = (
        board.in_replays if take.is_replay else board.in_reactions or take.camera == Camera.WIDE
    )
    if not (wanted and take.has_graphics):
        return None
    goals = list(script.opening_score)
    for incident in script.incidents:
        shown = incident.frame + board.lag * FRAME_RATE
        if incident.taken_back is None:
            goals[incident.team] += incident.scored and shown <= frame
        else:
            shown = min(shown, incident.taken_back - _LEAST_REVOKED_SECONDS * FRAME_RATE)
            goals[incident.team] += shown <= frame < incident.taken_back
    return goals[0], goals[1]


def paint_scoreboard(
    picture: Picture, board: Board, score: tuple[int, int], time: MatchTime
) -> None:
    drawing = _drawing(board, score, _clock(board, time))
    height, width = drawing.shape[:2]
    room = np.array([WIDTH - width, HEIGHT - height]) - 2 * _MARGINS
    left, top = (_MARGINS + room * board.place).astype(int)
    np.copyto(
        picture[top : top + height, left : left + width],
        drawing[..., :3],
        where=drawing[..., 3:] > 127,
    )


def _clock(board: Board, time: MatchTime) -> tuple[str, ...]:
    minutes = PERIOD_MINUTES[time.period]
    seconds = int(60 * minutes.start + time.seconds)
    added = seconds - int(60 * minutes.end)
    if board.clock_stops and added > 0:
        return f"{minutes.end}:00", "+{}:{:02}".format(*divmod(added, 60))
    return ("{:02}:{:02}".format(*divmod(seconds, 60)),)


@lru_cache(maxsize=1)
def _drawing(board: Board, score: tuple[int, int], clocks: tuple[str, ...]) -> Picture:
    """RGBA. Room is left for the added time, so that nothing moves when it comes."""
    rows, blank = _rows(board, score), ("", 48, ((0, 0, 0, 0), NAVY))
    clock, *added = ((text, 48, board.colours[0]) for text in clocks)
    under = (added or [blank]) if board.clock_stops else []
    if board.clock_side is ClockSide.BELOW:
        drawing = _stack([*rows, [clock, *under]])
    else:
        blocks = [_stack([[clock], *([cell] for cell in under)]), _stack(rows)]
        height = max(len(block) for block in blocks)
        blocks = [np.pad(block, [(0, height - len(block)), (0, 0), (0, 0)]) for block in blocks]
        drawing = np.hstack(blocks if board.clock_side is ClockSide.LEFT else blocks[::-1])
    return shrunk(drawing, _OVERSAMPLING / board.size)


def _rows(board: Board, score: tuple[int, int]) -> list[list[_Cell]]:
    _, for_teams, for_score = board.colours
    home, away = (
        (club.name, 112, for_teams) if board.full_names else (club.code, 42, for_teams)
        for club in CLUBS
    )
    home_flash, away_flash = (("", 4, (c, NAVY)) for c in (CLUBS[0].kit.shirt, CLUBS[1].kit.trim))
    home_goals, away_goals = ((str(goals), 21, for_score) for goals in score)
    both: list[_Cell] = [home_goals, ("", 2, for_teams), away_goals]
    if board.separator:
        both = [(board.separator.join(map(str, score)), 44, for_score)]
    return {
        Layout.SCORE_BETWEEN: [[home_flash, home, *both, away, away_flash]],
        Layout.SCORE_AFTER: [[home_flash, home, away_flash, away, *both]],
        Layout.EACH_BESIDE_ITS_TEAM: [[home_flash, home, home_goals, away_flash, away, away_goals]],
        Layout.STACKED: [[home_flash, home, home_goals], [away_flash, away, away_goals]],
    }[board.layout]


def _stack(rows: Sequence[Sequence[_Cell]]) -> Picture:
    strips = [np.hstack([_panel(*cell) for cell in row]) for row in rows]
    width = max(strip.shape[1] for strip in strips)
    return np.vstack([np.pad(s, [(0, 0), (0, width - s.shape[1]), (0, 0)]) for s in strips])


def _panel(text: str, width: int, paint: Paint) -> Picture:
    ground, ink = paint
    panel = filled(_OVERSAMPLING * width, _OVERSAMPLING * _ROW, ground[:3])
    label(panel, text, (panel.shape[1] / 2, panel.shape[0] / 2), _OVERSAMPLING * _LETTER, ink)
    return np.dstack([panel, np.full(panel.shape[:2], (*ground, 255)[3], np.uint8)])
