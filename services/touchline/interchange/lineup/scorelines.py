"""A feed's goals beside the scoreboard's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from touchline.interchange.lineup.placing import goal_window
from touchline.interchange.lineup.sightings import GOAL_SLACK_SECONDS, Sighting
from touchline.interchange.merging import Placed
from touchline.timeline import Feed, FeedEvent, Kind, MatchTime, Score, Span, Timeline, clock

_UPDATE_SECONDS, _REVIEW_SECONDS = 60, 300  # how long a board may take to show a goal


@dataclass
class Goals:
    confirmed: int = 0
    denied: list[tuple[FeedEvent, Score]] = field(default_factory=list)
    """The feed's goals after which the scoreboard kept its score."""
    unlisted: list[str] = field(default_factory=list)
    """When the scoreboard has a goal that the feed lacks."""

    def add(self, part: Timeline, placed: Sequence[tuple[Sighting, Placed]]) -> None:
        told = [(sighting, each) for sighting, each in placed if each.told.kind == Kind.GOAL]
        unpaired = [s for s, each in told if not (each.seen and each.seen.label == Kind.GOAL)]
        totals = [score.home + score.away for score in part.scores] or [0]
        self.confirmed += len(told) - len(unpaired)
        # Changes of score that analysis traced to no action.
        spare = max(totals) - totals[0] - (len(told) - len(unpaired))
        for sighting in unpaired:
            if spare > 0 and _rises(part.scores, sighting):
                self.confirmed, spare = self.confirmed + 1, spare - 1
            elif score := _watched(part.scores, sighting):
                self.denied.append((sighting.told, score))
        claimed = {each.seen for _, each in placed}
        for goal in part.events:
            if goal.label == Kind.GOAL and goal not in claimed:
                time = part.match_time(goal.time)
                self.unlisted.append(time.minute if time else clock(goal.time))


def tally_differs(feed: Feed, parts: Sequence[Timeline], sightings: Sequence[Sighting]) -> str:
    """How, if the feed's goals add up to none of the scores that the scoreboard shows."""
    goals = [event for event in feed.events if event.kind == Kind.GOAL]
    shows_one = any(sighting.told.kind == Kind.GOAL for sighting in sightings)
    lists_all = feed.thorough or (bool(goals) and not shows_one)
    shown = [
        (score, time)
        for part in parts
        for score in part.scores
        if (time := part.match_time(score.middle))
    ]
    if not shown or any(_adds_up(goals, score, time, lists_all) for score, time in shown):
        return ""
    score, time = max(shown, key=lambda each: each[0].duration)
    tally = _tally([goal for goal in goals if goal.time <= time])
    return f"the scoreboard shows {score.home}-{score.away} at {time.minute}, and the feed {tally}"


def _adds_up(goals: Sequence[FeedEvent], score: Score, time: MatchTime, lists_all: bool) -> bool:
    slack = 2 * GOAL_SLACK_SECONDS
    surely = [g for g in goals if g.time < replace(time, seconds=time.seconds - slack)]
    maybe = [g for g in goals if g.time < replace(time, seconds=time.seconds + slack)]
    total = score.home + score.away
    # Exact times only, since a typed own goal may be credited to either side.
    by_team = Counter(goal.team for goal in surely if goal.team and not goal.doubt).most_common()
    shown = sorted((score.home, score.away), reverse=True)
    sides_fit = all(count <= most for (_, count), most in zip(by_team, shown, strict=False))
    return sides_fit and len(surely) <= total and (total <= len(maybe) or not lists_all)


def _tally(goals: Sequence[FeedEvent]) -> str:
    teams = Counter(goal.team for goal in goals if goal.team)
    split = ", ".join(f"{team} {count}" for team, count in teams.items())
    counted = f"has {len(goals) or 'no'} goal{'s' * (len(goals) != 1)} by then"
    return f"{counted} ({split})" if split else counted


def _rises(scores: Sequence[Score], sighting: Sighting) -> bool:
    near = Span(sighting.start - GOAL_SLACK_SECONDS, goal_window(sighting).end + _REVIEW_SECONDS)
    return any(
        after.home + after.away > before.home + before.away
        and before.end <= near.end
        and after.start >= near.start
        for before, after in pairwise(scores)
    )


def _watched(scores: Sequence[Score], sighting: Sighting) -> Score | None:
    """The score before a goal, if the board was seen then and long enough after to show it."""
    before = [score for score in scores if score.start <= sighting.start]
    return before[-1] if before and scores[-1].end >= sighting.end + _UPDATE_SECONDS else None
