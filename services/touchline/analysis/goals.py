"""Marks the goals that the scoreboard shows, and those that it takes back."""

from collections.abc import Iterator
from dataclasses import replace

from touchline.analysis.goal_signs import GoalSigns
from touchline.analysis.score_changes import Rise, before_shoot_out, rises, seconds_cut
from touchline.analysis.strikes import Tracer
from touchline.timeline import SIDES, Event, Kind, Score, Span, Timeline, clock

_LEAST_SCORES = {Kind.GOAL: 0.9, Kind.DISALLOWED_GOAL: 0.5, Kind.PENALTY: 0.5}
_LONGEST_REACTION_SECONDS = 180
_RESTART_SECONDS, _EDITED_RESTART_SECONDS = 20, 8  # of the main camera


def mark_goals(timeline: Timeline) -> Timeline:
    """Each goal becomes an event, with its replays. One that is not shown becomes a warning."""
    signs = GoalSigns(timeline.shots)
    tracer = Tracer(timeline, signs)
    marked: dict[float, Event] = {}
    warnings = []
    since = 0.0
    for rise, kind in _rises(timeline):
        strikes = tracer.strikes(rise, since)
        # By time, so that a goal which is taken back and then given after all is marked once.
        marked |= {s.time: _marked(s, kind, rise, timeline) for s in strikes}
        if kind == Kind.GOAL and len(strikes) < rise.goals:
            warnings.append(_not_shown(rise, len(strikes)))
        since = rise.after.start if rise.stood else since
    timeline = replace(timeline, warnings=(*timeline.warnings, *warnings))
    for goal in sorted(marked.values(), key=lambda goal: goal.time):
        timeline = _told(timeline, goal, signs)
    return timeline


def _rises(timeline: Timeline) -> Iterator[tuple[Rise, Kind]]:
    scores, periods = timeline.scores, timeline.periods
    own = before_shoot_out(scores, periods)
    for rise in rises(scores[:own], periods):
        yield rise, Kind.GOAL if rise.stood else Kind.DISALLOWED_GOAL
    for rise in rises(scores[own - 1 :], periods):
        yield rise, Kind.PENALTY


def _marked(strike: Event, kind: Kind, rise: Rise, timeline: Timeline) -> Event:
    least = _LEAST_SCORES[kind]
    cue = f"the score went {_change(rise)}{'' if rise.stood else ' and back'}"
    return replace(
        strike,
        label=kind,
        score=round(least + (1 - least) * strike.score, 3),
        cues=(cue, *strike.cues),
        team="" if rise.side is None else (timeline.teams or SIDES)[rise.side],
    )


def _told(timeline: Timeline, goal: Event, signs: GoalSigns) -> Timeline:
    """Until play restarts, every replay is of the goal, and nothing else happens."""

    def in_reaction(time: float) -> bool:
        since = Span(goal.time, time)
        if not 0 <= since.duration < _LONGEST_REACTION_SECONDS:
            return False
        edited = seconds_cut(since, timeline.periods) > 0
        return signs.play_in(since) < (_EDITED_RESTART_SECONDS if edited else _RESTART_SECONDS)

    def is_part_of_it(event: Event) -> bool:
        during = goal.action.holds(event.time) or in_reaction(event.time)
        return during and event.label not in _LEAST_SCORES

    others = [event for event in timeline.events if not is_part_of_it(event)]
    return replace(
        timeline,
        events=tuple(sorted([*others, goal], key=lambda event: event.time)),
        replays=tuple(
            replace(replay, action=goal.action) if in_reaction(replay.start) else replay
            for replay in timeline.replays
        ),
    )


def _not_shown(rise: Rise, found: int) -> str:
    missing = "that goal" if rise.goals == 1 else f"{rise.goals - found} of those goals"
    return (
        f"The score went {_change(rise)} by {clock(rise.after.start)}, "
        f"but the video does not show {missing} live."
    )


def _change(rise: Rise) -> str:
    def written(score: Score) -> str:
        return f"{score.home}-{score.away}"

    return f"{f'from {written(rise.before)} ' * (rise.goals > 1)}to {written(rise.after)}"
