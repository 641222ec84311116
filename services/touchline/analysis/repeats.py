"""Finds a shot's own pictures earlier in the video, at the same speed or faster."""

from dataclasses import dataclass

import numpy as np

from touchline.analysis.arrays import Times, within
from touchline.media.pictures import Pictures
from touchline.timeline import Span

_SPEEDS = (1, 0.8, 2 / 3, 0.6, 0.5, 0.4, 1 / 3, 0.25)
_LOOK_BACK_SECONDS = 90
_COMPARED_SECONDS = 10
_TRANSITION_SECONDS = 0.6
_STEP_SECONDS = 0.08
_LEAST_GLANCES = 6
_LEAST_CHANGE = 2.0  # grey levels: a still picture matches any other from its camera
_MOST_ERROR = 0.6  # of the shot's own change


@dataclass(frozen=True)
class Repeat:
    original: Span
    speed: float


def find_repeat(times: Times, glances: Pictures, shot: Span) -> Repeat | None:
    """`glances` are tiny pictures of the whole video, taken at `times`."""
    inner = shot.padded(-_TRANSITION_SECONDS)
    ours = within(times, Span(inner.start, min(inner.end, inner.start + _COMPARED_SECONDS)))
    earlier = within(times, Span(shot.start - _LOOK_BACK_SECONDS, shot.start))
    if min(len(times[ours]), len(times[earlier])) < _LEAST_GLANCES:
        return None
    now, then = (glances[part].reshape(len(times[part]), -1) * 1.0 for part in (ours, earlier))
    change = now.var(axis=0).mean()
    if change < _LEAST_CHANGE**2:
        return None

    # Tiny pictures change smoothly, so those between two glances can be interpolated.
    ticks = np.arange(times[earlier][0], times[earlier][-1] + _STEP_SECONDS, _STEP_SECONDS)
    position = np.interp(ticks, times[earlier], np.arange(len(then)))
    left = np.minimum(position.astype(int), len(then) - 2)
    then = then[left] + (position - left)[:, None] * (then[left + 1] - then[left])
    errors = ((now**2).sum(1)[:, None] - 2 * now @ then.T + (then**2).sum(1)) / now.shape[1]

    elapsed, rows = times[ours] - times[ours][0], np.arange(len(now))
    fits = [(np.inf, 0, 1.0)]
    for speed in _SPEEDS:
        path = np.round(elapsed * speed / _STEP_SECONDS).astype(int)
        if path[-1] < len(then):
            along = errors[rows, np.arange(len(then) - path[-1])[:, None] + path].mean(axis=1)
            fits.append((along.min(), int(along.argmin()), speed))
    error, offset, speed = min(fits)
    if error > _MOST_ERROR**2 * change:
        return None
    start = float(ticks[offset] - (times[ours][0] - shot.start) * speed)
    return Repeat(Span(max(start, 0), min(start + shot.duration * speed, shot.start)), speed)
