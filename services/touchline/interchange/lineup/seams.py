"""Goals that fall between two videos. Each is analysed alone, so neither has the whole story."""

from collections.abc import Sequence
from dataclasses import replace

from touchline.interchange.lineup.periods import regular_seconds
from touchline.interchange.merging import GOALS, events_in
from touchline.timeline import (
    SIDES,
    Camera,
    Event,
    Kind,
    Score,
    Span,
    Timeline,
    clock,
    shot_index_at,
)

_LATEST_SECONDS, _REVIEW_SECONDS = 120, 600  # for a board to show a goal, and to take it back
_UNSEEN_SECONDS = 30  # a board is read only now and then, and goes off after a goal
_RESTART_SECONDS = 20  # with this much play after an incident, it was no goal
_MOST_MISSING_SECONDS = 20
_LEAST_SCORE = 0.9


def stitched(timelines: Sequence[Timeline]) -> list[Timeline]:
    """With the goals that one part shows and the next one counts, or takes back."""
    parts = list(timelines)
    for index in range(1, len(parts)):
        earlier, later = parts[index - 1 : index + 1]
        if earlier.scores and (new := _first_change(earlier.scores[-1], later)):
            gains = _gains(earlier.scores[-1], new)
            if min(gains) >= 0:
                parts[index - 1 : index + 1] = _scored(earlier, later, new)
            elif sorted(gains) == [-1, 0] and _carries_on(earlier, later):
                parts[index - 1] = _taken_back(earlier, new)
    return parts


def _gains(before: Score, after: Score) -> tuple[int, int]:
    return after.home - before.home, after.away - before.away


def _first_change(old: Score, later: Timeline) -> Score | None:
    """The first score that differs from `old`, unless `later` accounts for it."""
    for index, score in enumerate(later.scores[:2]):
        if gained := sum(_gains(old, score)):
            own = any(e.label in GOALS for e in events_in(later.events, Span(0, score.start)))
            soon = score.start < (_LATEST_SECONDS if gained > 0 else _REVIEW_SECONDS)
            undone = any(
                not any(_gains(old, following)) and following.start - score.start < _REVIEW_SECONDS
                for following in later.scores[index + 1 : index + 2]
            )
            return score if (soon or not index) and not (own or undone) else None
    return None


def _scored(earlier: Timeline, later: Timeline, new: Score) -> tuple[Timeline, Timeline]:
    gains, change = _gains(earlier.scores[-1], new), f"went to {new.home}-{new.away}"
    within = new is not later.scores[0]  # so the later part's analysis has warned of it
    strike = _last_action(earlier) if sum(gains) == 1 and _follows(earlier, later) else None
    if not strike or (within and _play_in(later, Span(0, later.scores[0].end))):
        warning = f"The score {change} since the last video, but no goal was found."
        return earlier, later if within else replace(later, warnings=(*later.warnings, warning))
    goal = replace(
        strike,
        label=Kind.GOAL,
        score=max(strike.score, _LEAST_SCORE),
        cues=(f"the score {change}", *strike.cues),
        team=(earlier.teams or SIDES)[gains.index(1)],
    )
    answered = f"The score {change} by {clock(new.start)},"
    warnings = tuple(text for text in later.warnings if not text.startswith(answered))
    return _with(earlier, strike, goal), replace(later, warnings=warnings)


def _taken_back(earlier: Timeline, new: Score) -> Timeline:
    goals = [event for event in earlier.events if event.label == Kind.GOAL]
    restored = any(not any(_gains(before, new)) for before in earlier.scores[-2:-1])
    if not (restored and goals and earlier.duration - goals[-1].time < _REVIEW_SECONDS):
        return earlier
    return _with(earlier, goals[-1], replace(goals[-1], label=Kind.DISALLOWED_GOAL))


def _last_action(timeline: Timeline) -> Event | None:
    """The incident that the last score ended on, if play did not go on after it."""
    old, shots = timeline.scores[-1], timeline.shots
    near = Span(max(old.start, old.end - _LATEST_SECONDS), old.end + _UNSEEN_SECONDS)
    for event in reversed(events_in(timeline.events, near)):
        if event.label in GOALS or _play_in(timeline, Span(event.time, old.end)):
            return None
        if shots[shot_index_at(shots, event.time)].camera in (Camera.WIDE, Camera.MEDIUM):
            return event
    return None


def _play_in(timeline: Timeline, span: Span) -> bool:
    wide = (shot for shot in timeline.shots if shot.camera == Camera.WIDE and not shot.replay)
    return sum(shot.overlap(span) for shot in wide) >= _RESTART_SECONDS


def _carries_on(earlier: Timeline, later: Timeline) -> bool:
    """A lower score means nothing in another match, or in halves that are the wrong way round."""
    numbers = [period.number for period in (*earlier.periods[-1:], *later.periods[:1])]
    return len(numbers) == 2 and numbers[0] == numbers[1] and _follows(earlier, later)


def _follows(earlier: Timeline, later: Timeline) -> bool:
    """Whether, as far as the clock says, no play is missing between the two."""
    if not (earlier.periods and later.periods):
        return True
    last, first = earlier.periods[-1], later.periods[0]
    played, joined = earlier.duration - last.kick_off, -first.kick_off
    if last.number == first.number:
        return abs(joined - played) <= _MOST_MISSING_SECONDS
    return max(regular_seconds(last.number) - played, joined) <= _MOST_MISSING_SECONDS


def _with(timeline: Timeline, old: Event, new: Event) -> Timeline:
    return replace(timeline, events=tuple(new if e is old else e for e in timeline.events))
