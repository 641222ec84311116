"""Finds a shot's own pictures earlier in the video, at the same speed or faster."""

from dataclasses import dataclass

import numpy as np

from touchline.media.pictures import Pictures
from touchline.timeline import Span

GLANCE_RATE = 4
"""Tiny pictures a second that are kept of the whole video."""

_SPEEDS = (1, 0.8, 2 / 3, 0.6, 0.5, 0.4, 1 / 3, 0.25)
_LOOK_BACK_SECONDS = 90
_COMPARED_SECONDS = 10
_TRANSITION_SECONDS = 0.6
_LEAST_GLANCES = 6
_LEAST_CHANGE = 2.0  # grey levels: a still picture matches any other from its camera
_MOST_ERROR = 0.55  # of the shot's own change


@dataclass(frozen=True)
class Repeat:
    original: Span
    speed: float


def find_repeat(glances: Pictures, shot: Span) -> Repeat | None:
    first = int((shot.start + _TRANSITION_SECONDS) * GLANCE_RATE) + 1
    last = int(min(shot.end - _TRANSITION_SECONDS, shot.start + _COMPARED_SECONDS) * GLANCE_RATE)
    earliest = max(first - _LOOK_BACK_SECONDS * GLANCE_RATE, 0)
    ours, earlier = glances[first:last], glances[earliest : int(shot.start * GLANCE_RATE)]
    if min(len(ours), len(earlier)) < _LEAST_GLANCES:
        return None
    now, then = (part.reshape(len(part), -1).astype(np.float64) for part in (ours, earlier))
    change = now.var(axis=0).mean()
    if change < _LEAST_CHANGE**2:
        return None
    errors = ((now**2).sum(1)[:, None] - 2 * now @ then.T + (then**2).sum(1)) / now.shape[1]

    rows = np.arange(len(now))
    fits = [(np.inf, 0, 1.0)]
    for speed in _SPEEDS:
        path = np.round(rows * speed).astype(int)
        if path[-1] < len(then):
            along = errors[rows, np.arange(len(then) - path[-1])[:, None] + path].mean(axis=1)
            fits.append((along.min(), int(along.argmin()), speed))
    error, offset, speed = min(fits)
    if error > _MOST_ERROR**2 * change:
        return None
    start = (earliest + offset) / GLANCE_RATE - (first / GLANCE_RATE - shot.start) * speed
    return Repeat(Span(max(start, 0), min(start + shot.duration * speed, shot.start)), speed)
