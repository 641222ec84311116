"""Where the ball and the players are in every frame.

Metres from the centre spot: x runs towards the goal that the home team attacks, y away from the
main camera, and z up.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter1d

from touchline.demo.optics import Floats
from touchline.demo.plot import AWAY, HOME
from touchline.demo.script import FRAME_RATE, Incident, Script

GOAL_LINE, TOUCHLINE = 52.5, 34.0
BALL_RADIUS = 0.13
TEAM_SIZE = 11
"""Players are numbered home team first, each team's keeper first, and the referee last."""

_FORMATION = np.array(
    [(-50, 0)]
    + [(-19, y) for y in (-19, -7, 7, 19)]
    + [(-5, y) for y in (-13, 0, 13)]
    + [(9, -17), (13, 1), (9, 17)],
    float,
)
_KEEPERS = [0, TEAM_SIZE]
_RUNNING_METRES_PER_SECOND = 6.0
_DEEPEST = 51.0  # outfield players bunch up short of this
# An attack, as seconds before the ball crosses the line, x, y and how high the ball is played.
_ATTACK = [(7.6, 14, -6, 0), (6.0, 24, 9, 2.5), (3.9, 36, -15, 0), (2.5, 42, -13, 1.6)]
_STRIKE = (0.8, 39.5, 2.5, 0.7)


class _Touch(NamedTuple):
    frame: int
    x: float
    y: float
    loft: float = 0.0
    """The height of the ball's arc from here to the next touch."""
    team: int | None = None
    """Who plays it, if anyone."""
    z: float = 0.0


@dataclass(frozen=True)
class Play:
    ball: Floats
    """(frames, 3)."""
    players: Floats
    """(frames, 23, 2)."""


def direction(team: int) -> int:
    """The sign of x at the goal that `team` attacks."""
    return 1 if team == HOME else -1


def smoothed(track: Floats, seconds: float) -> Floats:
    return gaussian_filter1d(track, seconds * FRAME_RATE, axis=0)


def simulate(script: Script, chance: np.random.Generator) -> Play:
    touches = [_Touch(0, 0, -4, team=HOME)]
    kick_offs = [round(p.kick_off * FRAME_RATE) for p in script.periods if p.kick_off > 0]
    for move in sorted([*map(_attack, script.incidents), *map(_kick_off, kick_offs)]):
        touches += _passing(touches[-1], move[0], chance) + move
    last = _Touch(script.frames + FRAME_RATE, 6, 8, team=AWAY)
    touches += [*_passing(touches[-1], last, chance), last]
    ball = _flight(touches)
    return Play(ball, _runs(ball, touches, chance))


def _attack(incident: Incident) -> list[_Touch]:
    """The move, the shot and the restart."""
    way, others = direction(incident.team), 1 - incident.team
    move = [
        _Touch(incident.frame - round(before * FRAME_RATE), way * x, y, loft, incident.team)
        for before, x, y, loft in [*_ATTACK, _STRIKE]
    ]
    aim, depth, restart = (-2.6, 1.7, 0.0) if incident.scored else (4.9, 4.0, way * 44.0)
    resting = way * (GOAL_LINE + depth), aim * 1.15
    return [
        *move,
        _Touch(incident.frame, way * GOAL_LINE, aim, z=1.3),
        _Touch(incident.frame + round(5 * depth), *resting),
        _Touch(incident.frame + 4 * FRAME_RATE, *resting),
        _Touch(incident.restart - FRAME_RATE, restart, 0),
        _Touch(incident.restart, restart, 0, team=others),
    ]


def _kick_off(frame: int) -> list[_Touch]:
    return [_Touch(frame - 4 * FRAME_RATE, 0, 0), _Touch(frame, 0, 0, team=HOME)]


def _passing(first: _Touch, last: _Touch, chance: np.random.Generator) -> list[_Touch]:
    """Harmless passes that work the ball through midfield, from one touch to another."""
    count = round((last.frame - first.frame) / (1.9 * FRAME_RATE))
    passes = []
    for step in range(1, count):
        share = step / count
        x = first.x * (1 - share) ** 3 + last.x * share**3 + chance.uniform(-9, 9)
        y = (-1) ** step * chance.uniform(2, 11) + 9 * np.sin(np.pi * share)
        frame = round(first.frame + share * (last.frame - first.frame) + chance.uniform(-5, 5))
        loft = chance.choice([0, 0, 0, 2.5])
        passes.append(_Touch(frame, x, y, loft, first.team if share < 0.5 else last.team))
    return passes


def _flight(touches: list[_Touch]) -> Floats:
    legs = []
    for here, there in pairwise(touches):
        share = np.linspace(0, 1, there.frame - here.frame, endpoint=False)[:, None]
        travelled = share * (1.4 - 0.4 * share)  # it slows as it goes
        leg = (1 - travelled) * (here.x, here.y, here.z) + travelled * (there.x, there.y, there.z)
        leg[:, 2:] += BALL_RADIUS + 4 * here.loft * share * (1 - share)
        legs.append(leg)
    return np.concatenate(legs)


def _runs(ball: Floats, touches: list[_Touch], chance: np.random.Generator) -> Floats:
    """Both teams shift with the ball, and whoever is nearest runs to meet each pass."""
    places = np.concatenate([_FORMATION, -_FORMATION + (0, 2.5), [(-4, 8)]])
    focus = smoothed(ball[:, :2], 2.5)[:, None]
    squeeze = 1 - 0.4 * np.abs(focus[..., :1]) / GOAL_LINE
    wander = 30 * smoothed(chance.normal(size=(len(ball), *places.shape)), 1.5)
    players = places * squeeze + focus * (0.75, 0.4) + wander
    players[..., 0] = _DEEPEST * np.tanh(1.25 * players[..., 0] / _DEEPEST)
    players[:, _KEEPERS] = places[_KEEPERS] * (1, 0) + focus * (0, 0.2) + wander[:, _KEEPERS] / 5
    frames = np.arange(len(ball))
    for touch in touches[:-1]:
        if touch.team is not None:
            first = touch.team * TEAM_SIZE + 1
            gaps = (touch.x, touch.y) - players[touch.frame, first : first + TEAM_SIZE - 1]
            distances = np.linalg.norm(gaps, axis=1)
            nearest = distances.argmin()
            seconds = max(1.2, distances[nearest] / _RUNNING_METRES_PER_SECOND)
            urgency = np.exp(-(((frames - touch.frame) / (seconds * FRAME_RATE)) ** 2))
            players[:, first + nearest] += urgency[:, None] * gaps[nearest]
    return np.asarray(players)
