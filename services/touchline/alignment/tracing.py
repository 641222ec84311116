"""Following a lead both ways, for as long as the reel and the match agree."""

from dataclasses import dataclass, replace

import numpy as np

from touchline.alignment.agreement import compare
from touchline.alignment.footage import MatchFootage, ReelFootage
from touchline.alignment.link import Link
from touchline.alignment.registration import BROAD, Registration
from touchline.alignment.stretches import find_stretch
from touchline.analysis.arrays import Indices, within
from touchline.timeline import Span, Transition

_REACHES = (4, 20)  # seconds either way; beyond the last, another trace takes over
_ROUGHLY_ALIKE = 0.22
_HOPELESS = 0.12
_LEAST_ROWS = 3
_SECONDS_TO_TELL_SPEED = 1.5
_DRIFT_SECONDS = 0.08  # a speed that drifts less than this from 1, over a whole trace, is 1
_SPEEDS = Span(0.15, 2.5)
_DOUBTING_VOTES = 4  # so that a few blocks prove nothing
_USUAL_DISSENT, _DISSENT_COST = 0.15, 1.5  # graphics cause some, between twins
# Steps held against a trace, since look-alikes are brief, end anywhere and run at odd speeds.
_DOUBT, _DOUBT_OF_A_SPEED = 1, 3
_DOUBT_OF_AN_END = {Transition.CUT: 0, Transition.DISSOLVE: 0.5, Transition.WIPE: 1, None: 3}


@dataclass(frozen=True)
class Trace:
    link: Link
    core: Span
    """Where the reel plainly shows this footage."""
    reach: Span
    """The core, and the dissolves or wipes at its ends."""
    agreement: float
    confidence: float
    """The agreement, less a discount for being short and for ending where the reel does not."""


def follow(reel: ReelFootage, match: MatchFootage, lead: Link, window: Span) -> Trace | None:
    """`window` is the part of the reel that the lead was found for."""
    rows = _rows(reel, match, lead, window)
    if len(rows) < _LEAST_ROWS - 1:
        return None
    rough = Registration.to(reel, match, rows[:: max(len(rows) // 4, 1)], BROAD)
    link = rough.timed(lead)
    if rough.likeness(link) < _ROUGHLY_ALIKE:
        return None
    link = rough.fitted(link, keep_speed=lead.speed == 1, steps=3)
    # The window first, since a rough link can run across a jump cut and be fitted to both sides.
    for around in (window, *(window.padded(reach) for reach in _REACHES)):
        if not (found := _trace(reel, match, link, window, around)):
            return None
        trace, agreeing = found
        if trace.agreement < _HOPELESS:
            return None
        link = _refitted(reel, match, link, agreeing, slide=around is window)
        if around.start + 1 < trace.core.start and trace.core.end < around.end - 1:
            break
    found = _trace(reel, match, link, window, around.padded(2))
    return found and found[0]


def _trace(
    reel: ReelFootage, match: MatchFootage, link: Link, window: Span, around: Span
) -> tuple[Trace, Indices] | None:
    rows = _rows(reel, match, link, around)
    if len(rows) < _LEAST_ROWS or not _SPEEDS.holds(link.speed):
        return None
    agreement = compare(reel, match, link, rows)
    stretch = find_stretch(reel, agreement, link.in_reel(match.times[rows]), window)
    if (
        not stretch
        or len(agreeing := rows[stretch.steps.start : stretch.steps.stop + 1]) < _LEAST_ROWS
    ):
        return None
    start, end, steps = stretch.start, stretch.end, len(agreeing) - 1
    ayes, votes, plain, dissenting = (
        float(count[stretch.clear_steps].sum()) for count in agreement.changes
    )
    dissent = max(dissenting / (plain + _DOUBTING_VOTES) - _USUAL_DISSENT, 0)
    score = ayes / (votes + _DOUBTING_VOTES) * max(1 - _DISSENT_COST * dissent, 0)
    doubt: float = _DOUBT + _DOUBT_OF_A_SPEED * (link.speed != 1)
    doubt += _DOUBT_OF_AN_END[start.kind] + _DOUBT_OF_AN_END[end.kind]
    core, reach = Span(start.plain, end.plain), Span(start.faint, end.faint)
    return Trace(link, core, reach, score, score * steps / (steps + doubt)), agreeing


def _rows(reel: ReelFootage, match: MatchFootage, link: Link, span: Span) -> Indices:
    """The match's pictures that `span` of the reel would show."""
    shown = np.clip([span.start, span.end], 0, reel.whole.end) - 0.5 / reel.rate
    found = within(match.times, Span(*link.in_match(shown)))
    return np.arange(found.start, found.stop)


def _refitted(
    reel: ReelFootage, match: MatchFootage, link: Link, rows: Indices, *, slide: bool
) -> Link:
    inner = rows[1:-1] if len(rows) > 2 * _LEAST_ROWS else rows  # the outer ones may be blended
    registration, seconds = Registration.to(reel, match, inner), float(np.ptp(match.times[inner]))
    if slide:
        link = registration.slid(link)
    if link.speed != 1 or seconds >= _SECONDS_TO_TELL_SPEED:
        link = registration.fitted(link, keep_speed=False)
        if abs(link.speed - 1) * seconds > _DRIFT_SECONDS:
            return link
    return registration.fitted(replace(link, speed=1), keep_speed=True)
