"""When, within a live shot, the incident happened."""

import numpy as np

from touchline.analysis.arrays import Floats
from touchline.analysis.curves import during
from touchline.timeline import CURVE_RATE, Shot, Span

CUT_AWAY_SECONDS = 3.5
"""Directors leave the main camera about this long after a shot or a foul."""
CROWD_DELAY_SECONDS = 1.0
"""The crowd answers where the ball went, not the kick."""

_LATEST_CUT_SECONDS = 15
_CLEAR_RISE, _ROAR, _CREST = 0.2, 0.35, 0.9
_LONGEST_SWELL_SECONDS = 6


def moment_of(shot: Shot, crowd: Floats) -> float:
    """Of the incident that ended `shot`: just before the cut, or as the crowd rose."""
    usual = shot.end - min(CUT_AWAY_SECONDS, shot.duration / 2)
    start = max(shot.start, shot.end - _LATEST_CUT_SECONDS)
    heard = during(crowd, Span(start, shot.end + CUT_AWAY_SECONDS / 2))
    climb = heard[: heard.argmax() + 1] if len(heard) else np.zeros(1, np.float32)
    if climb[-1] - climb.min() < _CLEAR_RISE:
        return round(usual, 2)
    halfway = np.flatnonzero(climb < (climb.min() + climb[-1]) / 2)[-1]
    rose = start + float(halfway + 1) / CURVE_RATE - CROWD_DELAY_SECONDS
    rose = max(min(rose, shot.end - CROWD_DELAY_SECONDS), shot.start)
    if rose > usual - CUT_AWAY_SECONDS:  # two estimates of one moment
        return round((usual + rose) / 2, 2)
    return round(rose if climb[-1] >= _ROAR else usual, 2)


def strike_of(moment: float, shot: Shot, crowd: Floats) -> float:
    """Of a goal. The crowd rises with the attack, but only the goal takes it to its crest."""
    heard = during(crowd, Span(moment, moment + _LONGEST_SWELL_SECONDS))
    if not len(heard):
        return moment
    crest = moment + float(np.argmax(heard >= _CREST * heard.max())) / CURVE_RATE
    return round(max(moment, min(crest - CROWD_DELAY_SECONDS, shot.end - CUT_AWAY_SECONDS)), 2)
