"""How far a link holds: from the pictures that agree to the very frames where it starts and ends."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from touchline.alignment.agreement import Agreement
from touchline.alignment.footage import ReelFootage
from touchline.analysis.arrays import Floats, Times, within
from touchline.timeline import Span

_AGREEING = 0.33
_OF_ITS_LEVEL = 0.55  # a step must also score this share of what the stretch usually does
_STRANGERS = 0.2  # pictures that look less alike than this are of something else
_PATIENCE = 1.5  # about four steps that do not agree, or two between strangers, as in a flash
_JOLT = 1.6
_CUT_BONUS = 0.5  # editors end a shot with a cut more often than not
_FAINT = 0.12
_NEAR_SECONDS = 0.3
LONGEST_BLEND_SECONDS = 1.5


class End(NamedTuple):
    steps: int
    """How many agree, from the seed outwards."""
    plain: float
    """The time in the reel up to which the footage is plain to see."""
    faint: float
    """The same, but through a dissolve or a wipe."""
    loose: bool
    """Nothing happens in the reel there, as when a look-alike drifts apart."""


@dataclass(frozen=True)
class Stretch:
    steps: slice
    start: End
    end: End


def find_stretch(
    reel: ReelFootage, agreement: Agreement, times: Times, window: Span
) -> Stretch | None:
    """Outwards from the best step in `window`. `times` are of the pictures compared, in the reel."""
    steps = agreement.steps
    inside = within((times[1:] + times[:-1]) / 2, window)
    if not (steps[inside] > _AGREEING).any():
        return None
    seed = inside.start + int(steps[inside].argmax())
    level = float(np.median(steps[inside][steps[inside] > _AGREEING]))
    gains = (
        steps - max(_AGREEING, _OF_ITS_LEVEL * level) - 4 * (_STRANGERS - agreement.ends).clip(0)
    )
    glimmers = np.minimum(steps, agreement.ends + _FAINT / 2)
    start = _end(reel, times[seed::-1], gains[:seed][::-1], glimmers[:seed][::-1], -1)
    end = _end(reel, times[seed + 1 :], gains[seed + 1 :], glimmers[seed + 1 :], 1)
    return Stretch(slice(seed - start.steps, seed + 1 + end.steps), start, end)


def _end(reel: ReelFootage, times: Times, gains: Floats, glimmers: Floats, outwards: int) -> End:
    """`times` lead outwards, and there is a gain and a glimmer for each step between them."""
    times = np.append(times, times[-1] + outwards * _NEAR_SECONDS)
    totals = np.append(0, gains.cumsum())
    lost = np.maximum.accumulate(totals) - totals > _PATIENCE
    totals = totals[: lost.argmax() if lost.any() else None]
    cuts = [_cut_between(reel, *sorted(times[n : n + 2])) for n in range(len(totals))]
    last = int(np.argmax(totals + _CUT_BONUS * np.array([cut is not None for cut in cuts])))
    if (cut := cuts[last]) is not None:
        return End(last, cut, cut, loose=False)

    fading = (glimmers[last:] > _FAINT) & (
        np.abs(times[last + 1 : -1] - times[last]) < LONGEST_BLEND_SECONDS
    )
    faded = last + int(np.append(fading, False).argmin())
    plain, faint = (float(times[n : n + 2].mean()) for n in (last, faded))
    blend = Span(*sorted((plain, faint))).padded(_NEAR_SECONDS)
    return End(last, plain, faint, not any(blend.overlap(b.padded(0.01)) for b in reel.boundaries))


def _cut_between(reel: ReelFootage, early: float, late: float) -> float | None:
    """The time of the first frame after a cut, if one lies between the frames at these times."""
    first, last = round(early * reel.rate) + 1, round(late * reel.rate)
    if first <= 0 or last >= len(reel.jolts):
        return 0.0 if first <= 0 else reel.whole.end
    jolts = reel.jolts[first : last + 1]
    return (first + int(jolts.argmax())) / reel.rate if (jolts > _JOLT).any() else None
