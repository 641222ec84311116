"""Finds the moment that a feed means, when its time is typed or only a minute."""

from collections.abc import Sequence

from touchline.interchange.lineup.live import live_moment, quiet_moment
from touchline.interchange.lineup.periods import regular_seconds
from touchline.interchange.lineup.sightings import Sighting, board_goals
from touchline.interchange.merging import GOALS, GRAVITY, Placed, can_be, events_in, reach
from touchline.interchange.times import MINUTE
from touchline.timeline import Event, Kind, Span, Timeline

_CARDS = (Kind.CARD, Kind.YELLOW_CARD, Kind.RED_CARD)
_IN_PLAY = GRAVITY.keys() - {*_CARDS, Kind.SUBSTITUTION}
_LEADS_TO = {
    Kind.FOUL: (*_CARDS, Kind.PENALTY),
    Kind.OFFSIDE: (Kind.DISALLOWED_GOAL,),
    **dict.fromkeys(_CARDS, (*_CARDS, Kind.PENALTY)),
    **dict.fromkeys((Kind.PENALTY, Kind.FREE_KICK, Kind.CORNER, Kind.SHOT_ON_TARGET), GOALS),
}
_NEAR_MINUTE_SECONDS = 30  # twice this for a goal, since sources round its minute both ways
_COST_A_MINUTE = 0.5  # of an incident's score, for being outside the minute
_LONGEST_ADDED_SECONDS = 15 * MINUTE
_TRAIL_SECONDS = 12
_AGREED_SECONDS = 3


def place(timeline: Timeline, sightings: Sequence[Sighting]) -> list[Placed]:
    """One part's events, in the order given. The gravest and surest choose their incident first."""
    placer = _Placer(timeline, _paired_goals(timeline, sightings))
    order = sorted(
        range(len(sightings)),
        key=lambda i: (sightings[i].told.doubt, GRAVITY.get(sightings[i].told.kind, len(GRAVITY))),
    )
    placed = {index: placer.place(index, sightings[index]) for index in order}
    return [placed[index] for index in range(len(sightings))]


def goal_window(sighting: Sighting) -> Span:
    """Many sources put a goal in added time at 45' or 90'."""
    told = sighting.told
    last_minute = told.time.seconds + told.doubt == regular_seconds(told.time.period)
    stretched = last_minute and told.doubt >= MINUTE
    return Span(sighting.start, sighting.end + _LONGEST_ADDED_SECONDS * stretched)


def _paired_goals(timeline: Timeline, sightings: Sequence[Sighting]) -> dict[int, Event]:
    """The scoreboard's goal for each of the feed's that has one, by index; nearest first."""
    pairs = [
        (abs(goal.time - sighting.middle), index, goal)
        for index, sighting in enumerate(sightings)
        if sighting.told.kind == Kind.GOAL
        for goal in board_goals(timeline, goal_window(sighting))
        if (shown := timeline.match_time(goal.time)) is None
        or shown.period == sighting.told.time.period
    ]
    paired: dict[int, Event] = {}
    for _, index, goal in sorted(pairs, key=lambda pair: pair[:2]):
        if index not in paired and goal not in paired.values():
            paired[index] = goal
    # Goals in quick succession keep their order, whichever was nearer.
    told = sorted(paired, key=lambda index: sightings[index].start)
    return dict(zip(told, sorted(paired.values(), key=lambda goal: goal.time), strict=True))


class _Placer:
    def __init__(self, timeline: Timeline, goals: dict[int, Event]) -> None:
        self._timeline, self._goals = timeline, goals
        self._taken = dict.fromkeys(goals.values(), Kind.GOAL)
        self._rows: dict[str, Placed] = {}

    def place(self, index: int, sighting: Sighting) -> Placed:
        told, goal = sighting.told, self._goals.get(index)
        if not told.doubt:
            return Placed(told, sighting.start, goal)
        if twin := self._rows.get(told.place):  # a penalty and its goal
            return Placed(told, twin.time, guessed=twin.guessed)
        find = self._in_minute if told.doubt >= MINUTE else self._near_second
        placed = find(sighting, goal)
        if placed.seen:
            self._taken[placed.seen] = told.kind
        if told.place and told.kind == Kind.GOAL:
            self._rows[told.place] = placed
        return placed

    def _near_second(self, sighting: Sighting, goal: Event | None) -> Placed:
        """A typed time is kept unless it trails the action."""
        told, typed = sighting.told, sighting.start
        if told.kind not in _IN_PLAY:
            return Placed(told, typed)
        time = live_moment(self._timeline, typed)
        before = Span(time - _TRAIL_SECONDS, time + _AGREED_SECONDS)
        seen = goal or max(self._free(told.kind, before), key=lambda e: e.time, default=None)
        agreed = Span(typed - _AGREED_SECONDS, reach(told.kind, typed).end)
        if seen and (time != typed or not agreed.holds(seen.time)):
            time = seen.time
        return Placed(told, time, seen)

    def _in_minute(self, minute: Sighting, goal: Event | None) -> Placed:
        told = minute.told

        def fit(event: Event) -> float:
            outside = max(minute.start - event.time, event.time - minute.end, 0)
            named = event.label != Kind.INCIDENT and event.label.family == told.kind.family
            return event.score + named - _COST_A_MINUTE * outside / MINUTE

        if not goal:
            for event in events_in(self._timeline.events, minute):
                if self._taken.get(event) in _LEADS_TO.get(told.kind, ()):
                    return Placed(told, event.time)
        near = minute.padded(_NEAR_MINUTE_SECONDS * (1 + (told.kind in GOALS)))
        free = self._free(told.kind, near) if told.kind in {*_IN_PLAY, *_CARDS} else []
        if seen := goal or max(free, key=fit, default=None):
            return Placed(told, seen.time, seen)
        time = quiet_moment(self._timeline, minute, in_play=told.kind in _IN_PLAY)
        return Placed(told, time, guessed=True)

    def _free(self, kind: Kind, span: Span) -> list[Event]:
        near = events_in(self._timeline.events, span)
        return [event for event in near if event not in self._taken and can_be(event, kind)]
