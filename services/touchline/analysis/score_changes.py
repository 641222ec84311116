"""What the scores that a scoreboard showed say about goals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from touchline.timeline import PERIOD_MINUTES, Period, Score, Span

LEAST_SECONDS_APART = 25
"""No two goals come closer together than this."""

_LONGEST_CHECK_SECONDS = 600  # a score that falls later than this is a recap, not a review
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
    """Misreadings, impossible jumps and recaps are left out."""
    found: list[Rise] = []
    for before, after in pairwise(_believed(scores)):
        rise = Rise(before, after)
        if found and _undoes(rise, found[-1]):
            undone = found.pop()
            found += [replace(undone, stood=False)] * (undone.goals == 1)
            # Anything left over was given to the wrong side, or was scored out of sight.
            hidden = rise.unseen.duration >= LEAST_SECONDS_APART and undone.goals == 1
            rise = Rise(replace(undone.before, end=before.end) if hidden else undone.before, after)
        recap = any(other.stood and _gains(other.after, after) == (0, 0) for other in found)
        if _is_possible(rise, periods) and not recap:
            found.append(rise)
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


def _believed(scores: Sequence[Score]) -> list[Score]:
    kept: list[Score] = []
    for score in scores:
        if len(kept) > 1 and _is_misread(kept[-2], kept[-1], score):
            kept.pop()
        if kept and _gains(kept[-1], score) == (0, 0):
            kept[-1] = replace(kept[-1], end=score.end)
        else:
            kept.append(score)
    return kept


def _is_misread(before: Score, score: Score, after: Score) -> bool:
    """Goals are taken back one at a time, and are not scored again at once."""
    fall_into, fall_out = -min(_gains(before, score)), -min(_gains(score, after))
    blink = fall_into > 0 and after.start - before.end < LEAST_SECONDS_APART
    return min(_gains(before, after)) >= 0 and (blink or max(fall_into, fall_out) > 1)


def _is_possible(rise: Rise, periods: Sequence[Period]) -> bool:
    seconds = max(rise.unseen.duration, 0) + seconds_cut(rise.unseen, periods)
    room = 1 + seconds // LEAST_SECONDS_APART
    return min(_gains(rise.before, rise.after)) >= 0 and 0 < rise.goals <= room


def _undoes(change: Rise, rise: Rise) -> bool:
    fell = min(_gains(change.before, change.after)) < 0 <= min(_gains(rise.before, change.after))
    soon = change.before.end - rise.after.start < _LONGEST_CHECK_SECONDS
    return rise.stood and rise.after == change.before and fell and soon
