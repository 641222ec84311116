"""A feed's goals beside the scoreboard's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from touchline.interchange.merging import Placed
from touchline.interchange.placing import goal_window
from touchline.interchange.sightings import GOAL_SLACK_SECONDS, Sighting
from touchline.timeline import Feed, FeedEvent, Kind, MatchTime, Score, Timeline, clock

_REVIEW_SECONDS = 60  # a board may wait this long after a goal that is not reviewed


@dataclass
class Goals:
    confirmed: int = 0
    denied: list[tuple[FeedEvent, Score]] = field(default_factory=list)
    """The feed's goals after which the scoreboard kept its score."""
    unlisted: list[str] = field(default_factory=list)
    """When the scoreboard has a goal that the feed lacks."""

    def add(self, part: Timeline, sightings: Sequence[Sighting], placed: Sequence[Placed]) -> None:
        for sighting, each in zip(sightings, placed, strict=True):
            if each.told.kind != Kind.GOAL:
                continue
            if (each.seen and each.seen.label == Kind.GOAL) or _rises(part.scores, sighting):
                self.confirmed += 1
            elif score := _held_through(part.scores, sighting):
                self.denied.append((each.told, score))
        claimed = {each.seen for each in placed}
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
    near = goal_window(sighting).padded(GOAL_SLACK_SECONDS)
    return any(
        after.home + after.away > before.home + before.away
        and before.end <= near.end
        and after.start >= near.start
        for before, after in pairwise(scores)
    )


def _held_through(scores: Sequence[Score], sighting: Sighting) -> Score | None:
    before = [score for score in scores if score.start <= sighting.start]
    after = [score for score in scores if score.end >= sighting.end + _REVIEW_SECONDS]
    if before and after and (before[-1].home, before[-1].away) == (after[0].home, after[0].away):
        return before[-1]
    return None
