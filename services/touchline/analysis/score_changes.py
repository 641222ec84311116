"""What the scores that a scoreboard showed say about goals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from touchline.timeline import PERIOD_MINUTES, Period, Score, Span

LEAST_SECONDS_APART = 25
"""No two goals come closer together than this."""

_LONGEST_CHECK_SECONDS = 600  # a score that falls later than this is a recap, not a review
_CORRECTION_SECONDS = 60
_LEAST_KICKS = 3
_CLOCK_SLACK_SECONDS = 20


@dataclass(frozen=True)
class Rise:
    """The score went up, by one goal or by several."""

    before: Score
    after: Score
    stood: bool = True

    @property
    def goals(self) -> int:
        return sum(_gains(self.before, self.after))

    @property
    def side(self) -> int | None:
        """0 for home and 1 for away; None if both scored, since nothing says who was first."""
        home, away = _gains(self.before, self.after)
        return None if home and away else int(away > 0)

    @property
    def unseen(self) -> Span:
        return Span(self.before.end, self.after.start)


def rises(scores: Sequence[Score], periods: Sequence[Period]) -> list[Rise]:
    """Misreadings, recaps and an operator's slips are left out."""
    found: list[Rise] = []
    held = list(scores[:1])
    for shown, score in pairwise(scores):
        unseen = Span(shown.end, score.start)
        if _gains(held[-1], score) == (0, 0):
            held[-1] = replace(held[-1], end=score.end)
        elif found and _undoes(found[-1], score):
            found[-1] = replace(found[-1], stood=False)
            held.append(score)
        elif found and _corrects(found[-1], score):
            found[-1] = replace(found[-1], after=replace(score, start=found[-1].after.start))
            held.append(score)
        elif before := next(
            (s for s in (held[-1], shown) if _can_rise(s, score, unseen, periods)), None
        ):
            if not any(rise.stood and _gains(rise.after, score) == (0, 0) for rise in found):
                found.append(Rise(before, score))
                held.append(score)
    return found


def before_shoot_out(scores: Sequence[Score], periods: Sequence[Period]) -> int:
    """How many of the scores are the match's own. Some boards go on to count the kicks."""
    if not periods or periods[-1].number % 2 or _left_to_play(periods[-1]) > _CLOCK_SLACK_SECONDS:
        return len(scores)
    for index, (score, following) in enumerate(pairwise(scores), 1):
        level, over = score.home == score.away, following.start > periods[-1].end
        if level and over and len(scores) - index >= _LEAST_KICKS:
            return index
    return len(scores)


def seconds_cut(span: Span, periods: Sequence[Period]) -> float:
    """How much of the match an editor took out of `span`, by the jumps of its clock."""
    return sum(
        _jump(earlier, later)
        for earlier, later in pairwise(periods)
        if later.start > span.start and earlier.end <= span.end
    )


def _jump(earlier: Period, later: Period) -> float:
    if earlier.number == later.number:
        seconds = abs(earlier.kick_off - later.kick_off)
    else:
        seconds = _left_to_play(earlier) + later.start - later.kick_off
    return seconds if seconds > _CLOCK_SLACK_SECONDS else 0


def _left_to_play(period: Period) -> float:
    return max(60 * PERIOD_MINUTES[period.number].duration - (period.end - period.kick_off), 0)


def _gains(before: Score, after: Score) -> tuple[int, int]:
    return after.home - before.home, after.away - before.away


def _can_rise(before: Score, after: Score, unseen: Span, periods: Sequence[Period]) -> bool:
    gains = _gains(before, after)
    room = 1 + (unseen.duration + seconds_cut(unseen, periods)) // LEAST_SECONDS_APART
    return min(gains) >= 0 and 0 < sum(gains) <= max(room, 1)


def _undoes(rise: Rise, score: Score) -> bool:
    soon = score.start - rise.after.start < _LONGEST_CHECK_SECONDS
    return rise.stood and rise.goals == 1 and soon and _gains(rise.before, score) == (0, 0)


def _corrects(rise: Rise, score: Score) -> bool:
    """Whether the operator had given the goal to the wrong side."""
    gains, soon = _gains(rise.before, score), score.start - rise.after.start < _CORRECTION_SECONDS
    return rise.stood and rise.goals == 1 and soon and sorted(gains) == [0, 1]
