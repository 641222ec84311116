"""How far a link holds: from the pictures that agree to the frames where it starts and ends."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from touchline.alignment.agreement import Agreement
from touchline.alignment.footage import ReelFootage
from touchline.analysis.arrays import Floats, Times, within
from touchline.timeline import Span, Transition

_AGREEING = 0.33
_OF_ITS_LEVEL = 0.55  # a step must also score this share of what the stretch usually does
_STRANGERS = 0.2  # pictures that look less alike than this are of something else
_PATIENCE = 1.5  # about four steps that do not agree, or two between strangers, as in a flash
_CUT_BONUS = 0.5  # editors end a shot with a cut more often than not
_FAINT = 0.12
_BLENDED_STEPS, _LEAST_CLEAR_STEPS = 2, 2
_NEAR_SECONDS = 0.3
_LONGEST_FADE_SECONDS = 1.0


class End(NamedTuple):
    steps: int
    """How many agree, from the seed outwards."""
    plain: float
    """The time in the reel up to which the footage is plain to see."""
    faint: float
    """The same, but through a dissolve or a wipe."""
    kind: Transition | None
    """None if nothing happens in the reel there, as when a look-alike drifts apart."""

    @property
    def blended(self) -> bool:
        return self.faint != self.plain


@dataclass(frozen=True)
class Stretch:
    steps: slice
    start: End
    end: End
    clear_steps: slice
    """Without the outermost, where they are blended with another shot."""


class _Outwards(NamedTuple):
    """What lies to one side of the seed, nearest first."""

    direction: int
    times: Times
    looks: Floats
    steps: Floats
    gains: Floats
    """The last two are for each step from one picture to the next."""


def find_stretch(
    reel: ReelFootage, agreement: Agreement, times: Times, window: Span
) -> Stretch | None:
    """Outwards from the best step in `window`. `times` are the pictures', on the reel's clock."""
    steps, looks = agreement.steps, agreement.looks
    inside = within((times[1:] + times[:-1]) / 2, window)
    if not (steps[inside] > _AGREEING).any():
        return None
    seed = inside.start + int(steps[inside].argmax())
    level = float(np.median(steps[inside][steps[inside] > _AGREEING]))
    strangeness = (_STRANGERS - agreement.ends).clip(0)
    gains = steps - max(_AGREEING, _OF_ITS_LEVEL * level) - 4 * strangeness
    back, on = slice(seed, None, -1), slice(seed + 1, None)
    start = _end(reel, _Outwards(-1, times[back], looks[back], steps[back][1:], gains[back][1:]))
    end = _end(reel, _Outwards(1, times[on], looks[on], steps[on], gains[on]))
    first, stop = seed - start.steps, seed + 1 + end.steps
    whole = slice(first, stop)
    for _ in range(_BLENDED_STEPS):
        first += start.blended and stop - first > _LEAST_CLEAR_STEPS and first < seed
        stop -= end.blended and stop - first > _LEAST_CLEAR_STEPS and stop > seed + 1
    return Stretch(whole, start, end, slice(first, stop))


def _end(reel: ReelFootage, side: _Outwards) -> End:
    times = np.append(side.times, side.times[-1] + side.direction * _NEAR_SECONDS)
    totals = np.append(0, side.gains.cumsum())
    lost = np.maximum.accumulate(totals) - totals > _PATIENCE
    totals = totals[: lost.argmax() if lost.any() else None]
    cuts = [reel.cut_between(*sorted(times[n : n + 2])) for n in range(len(totals))]
    # The step across a cut half agrees, since it leaves the same picture. The next one tells.
    parting = np.append(side.gains[1:] < 0, [True, True])
    bonuses = [_CUT_BONUS * (cut is not None and parting[n]) for n, cut in enumerate(cuts)]
    last = int(np.argmax(totals + bonuses))
    # What goes on fading after a jolt was not cut: a caption came or went during a dissolve.
    after = side.looks[last + 1 : last + 4]
    glimmers = len(after) > 1 and after[1] > _FAINT and side.steps[last + 1] > _STRANGERS
    fading = glimmers and after[-1] < after[0] / 2
    if (cut := cuts[last]) is not None and not fading:
        return End(last, cut, cut, Transition.CUT)
    return _fade(reel, side, times[last:], last)


def _fade(reel: ReelFootage, side: _Outwards, times: Times, last: int) -> End:
    """An end with no cut. `times` start at the last picture that agrees."""
    plain = float(times[:2].mean())
    near = int(np.count_nonzero(np.abs(times[1:-1] - plain) < _LONGEST_FADE_SECONDS))
    looks, steps = side.looks[last + 1 :][:near], side.steps[last:][:near]
    gives_way = near > 0 and looks.min() < side.looks[: last + 1].max() / 2
    # Between two views from one camera the look does not go, but the movement does.
    gone = looks < max(looks.min(), 0) + _FAINT if gives_way else steps < _FAINT
    faint = float(times[1 + np.append(gone, True).argmax()])
    fade = Span(*sorted((plain, faint))).padded(_NEAR_SECONDS)
    for blend in reel.boundaries:
        if blend.overlap(fade):
            edge = blend.end if side.direction > 0 else blend.start
            trusted = abs(edge - faint) < _NEAR_SECONDS and (edge - plain) * side.direction > 0
            return End(last, plain, edge if trusted else faint, Transition.DISSOLVE)
    return End(last, plain, faint, Transition.WIPE) if gives_way else End(last, plain, plain, None)
