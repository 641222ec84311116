"""Decides which shots are replays, by weighing every sign of one.

No sign is enough alone or always there: some broadcasters use no wipe, some wipe in and dissolve
out, and some leave the score on screen. So each run of shots gets points for how it starts, what
it holds and how it ends, and the runs with the most points in all are the replays.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from touchline.analysis.repeats import Repeat
from touchline.timeline import Camera, Shot, Transition

_LONGEST_SECONDS = 75
_BRIEF_SECONDS, _LONG_ANGLE_SECONDS = 3, 12  # nine replay shots in ten last between these
_SHORT_SECONDS = 2

# Points are rough log-odds.
_OPENING = {Transition.WIPE: 3, Transition.DISSOLVE: -1, Transition.CUT: -3, Transition.START: -3.5}
_OPENING_WITHOUT_THE_USUAL_WIPE = -2.5
_OPENING_ON = {
    Camera.WIDE: 0,
    Camera.MEDIUM: 0,
    Camera.CLOSE_UP: -2.2,
    Camera.OFF_FIELD: -2,
    Camera.GRAPHIC: -2,
}
_OPENING_AFTER_A_REACTION, _OPENING_STRAIGHT_FROM_PLAY = 0.5, -1
_JOINING = {Transition.WIPE: 0, Transition.DISSOLVE: 0.5, Transition.CUT: -1.2}
_CLOSING = {Transition.WIPE: 3, Transition.DISSOLVE: 0.8, Transition.CUT: -1.5}
_DISSOLVING_TO_ANYTHING_BUT_PLAY = -1
_CLOSING_WITH_THE_VIDEO = -0.5
_EASED_INTO = {
    Camera.WIDE: 0.8,
    Camera.MEDIUM: 1.5,
    Camera.CLOSE_UP: 0,
    Camera.OFF_FIELD: -1,
    Camera.GRAPHIC: -3,
}
_CELEBRATING = -0.7
_SLOW_MOTION, _SLOWED_REPEAT, _REPEAT = 3, 5, 1.5
_SCOREBOARD_HIDDEN, _SCOREBOARD_SHOWN = 2, -2
_EACH_SECOND_TOO_LONG = -0.3
_TOO_SHORT = -4


@dataclass(frozen=True)
class Signs:
    """What is known of a shot beyond its `Shot`."""

    scoreboard: bool | None = None
    repeat: Repeat | None = None
    celebration: float = 0.0
    foul: float = 0.0
    goalmouth: float = 0.0


def find_replays(shots: Sequence[Shot], signs: Sequence[Signs]) -> list[range]:
    """The indices of each replay's shots."""
    uses_wipes = sum(shot.entered_by == Transition.WIPE for shot in shots) >= 2
    held = [_points_for(shot, sign) for shot, sign in zip(shots, signs, strict=True)]
    # best[stop]: the points of the best reading of shots[:stop], and where its last replay starts
    best: list[tuple[float, int | None]] = [(0, None)]
    for stop in range(1, len(shots) + 1):
        best.append((best[-1][0], None))
        points = _closing(shots[stop]) if stop < len(shots) else _CLOSING_WITH_THE_VIDEO
        for start in reversed(range(stop)):
            seconds = shots[stop - 1].end - shots[start].start
            if seconds > _LONGEST_SECONDS:
                break
            points += held[start]
            own = points + _opening(shots, start, uses_wipes)
            own += _TOO_SHORT if seconds < _SHORT_SECONDS else 0
            total = own + best[max(start - 1, 0)][0]  # a live shot lies between two replays
            if total > best[stop][0] and stop - start < len(shots):
                best[stop] = (total, start)
            points += _JOINING.get(shots[start].entered_by, 0)

    replays, stop = [], len(shots)
    while stop > 0:
        first = best[stop][1]
        if first is not None:
            replays.append(range(first, stop))
        stop = (stop if first is None else first) - 1
    return replays[::-1]


def _opening(shots: Sequence[Shot], start: int, uses_wipes: bool) -> float:
    shot = shots[start]
    points: float = _OPENING[shot.entered_by] + _OPENING_ON[shot.camera]
    if start and shot.entered_by != Transition.WIPE:
        from_play = shots[start - 1].camera == Camera.WIDE
        points += _OPENING_STRAIGHT_FROM_PLAY if from_play else _OPENING_AFTER_A_REACTION
        points += _OPENING_WITHOUT_THE_USUAL_WIPE if uses_wipes else 0
    return points


def _closing(following: Shot) -> float:
    odd = following.entered_by == Transition.DISSOLVE and following.camera != Camera.WIDE
    return _CLOSING[following.entered_by] + (_DISSOLVING_TO_ANYTHING_BUT_PLAY if odd else 0)


def _points_for(shot: Shot, signs: Signs) -> float:
    points = _EACH_SECOND_TOO_LONG * max(shot.duration - _LONG_ANGLE_SECONDS, 0)
    if shot.entered_by in (Transition.DISSOLVE, Transition.WIPE) and shot.duration > _BRIEF_SECONDS:
        points += _EASED_INTO[shot.camera] + _CELEBRATING * signs.celebration
    if signs.repeat:
        points += _SLOWED_REPEAT if signs.repeat.speed < 1 else _REPEAT
    if shot.slow_motion:
        points += _SLOW_MOTION
    if signs.scoreboard:
        points += _SCOREBOARD_SHOWN
    elif signs.scoreboard is not None and shot.camera in (Camera.WIDE, Camera.MEDIUM):
        points += _SCOREBOARD_HIDDEN  # it also leaves for captions, which come over close-ups
    return points
