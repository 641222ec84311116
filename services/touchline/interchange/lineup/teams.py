"""Gives a match's teams one pair of names, from a feed's names and a scoreboard's codes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from touchline.interchange.merging import Placed
from touchline.interchange.names import stands_for
from touchline.timeline import SIDES, Feed, Kind, Score, Timeline

_UNNAMED = "opponents"


@dataclass(frozen=True)
class Teams:
    names: tuple[str, ...]
    """Home and away. Empty when nothing names them."""
    turn: int
    """Positive if the scoreboard has them in that order, negative if not, and 0 if unknown."""

    def told(self, placed: Placed, timeline: Timeline) -> Placed:
        """The scoreboard knows best whom a goal counts for, as typed own goals are ambiguous."""
        team = placed.told.team
        if team in SIDES and self.names:
            team = self.names[SIDES.index(team)]
        if placed.seen and placed.seen.label == Kind.GOAL and placed.told.doubt:
            team = self._of_board(placed.seen.team, timeline) or team
        seen = placed.seen and replace(placed.seen, team=self._of_board(placed.seen.team, timeline))
        return replace(placed, told=replace(placed.told, team=team), seen=seen)

    def shown(self, timeline: Timeline) -> Timeline:
        turned = tuple(Score(s.start, s.end, s.away, s.home) for s in timeline.scores)
        return replace(
            timeline,
            teams=self.names,
            scores=turned if self.turn < 0 else timeline.scores,
            events=tuple(
                replace(event, team=self._of_board(event.team, timeline)) if event.team else event
                for event in timeline.events
            ),
        )

    def _of_board(self, team: str, timeline: Timeline) -> str:
        side = _side(team, timeline.teams)
        if side is None or not self.turn:
            return ""
        return (self.names or SIDES)[side if self.turn > 0 else 1 - side]


def codes_of(parts: Sequence[Timeline]) -> tuple[str, ...]:
    return next((part.teams for part in parts if len(part.teams) == len(SIDES)), ())


def names_of(feed: Feed) -> tuple[str, ...]:
    """Home first where the feed says which that is, and else as they come."""
    named = dict.fromkeys(event.team for event in feed.events if event.team not in ("", *SIDES))
    return feed.teams or tuple(named)[: len(SIDES)]


def teams_of(feed: Feed, parts: Sequence[Timeline], placed: Sequence[Sequence[Placed]]) -> Teams:
    codes, names = codes_of(parts), names_of(feed)
    agree = Counter(
        told == seen
        for part, events in zip(parts, placed, strict=True)
        for each in events
        if each.seen and each.seen.label == Kind.GOAL
        if (told := _side(each.told.team, names)) is not None
        if (seen := _side(each.seen.team, part.teams)) is not None
    )
    spelt = sum(
        stands_for(code, name) * (1 if side == other else -1)
        for side, code in enumerate(codes)
        for other, name in enumerate(names)
    )
    turn = agree[True] - agree[False] + 2 * spelt
    if feed.teams:
        return Teams(names, turn or 1)
    if not names:
        return Teams(codes, 1)
    if len(names) == 1:
        names = (*names, codes[turn > 0] if codes and turn else _UNNAMED)
    return Teams(names[::-1] if turn < 0 else names, abs(turn))


def _side(team: str, names: Sequence[str]) -> int | None:
    return next((pair.index(team) for pair in (names, SIDES) if team in pair), None)
