"""Says which event a piece of footage tells, and why it is in a reel."""

from bisect import bisect_left, bisect_right

from touchline.timeline import Camera, Event, Kind, Segment, Span, Timeline, clock, shot_index_at

_BUILD_UP_SECONDS, _REACTION_SECONDS = 15, 40
_ROUTINE = {Kind.KICK_OFF, Kind.GOAL_KICK, Kind.THROW_IN, Kind.BALL_OUT, Kind.INDIRECT_FREE_KICK}
_GRAVITY = {Kind.GOAL: 3, Kind.RED_CARD: 2, Kind.PENALTY: 2} | dict.fromkeys(_ROUTINE, 0)
_VIEWS = {
    Camera.WIDE: "a passage of play",
    Camera.MEDIUM: "a closer view",
    Camera.CLOSE_UP: "a close-up",
    Camera.OFF_FIELD: "the crowd or the bench",
    Camera.GRAPHIC: "a graphic",
}


def gravity(event: Event) -> tuple[int, float]:
    """Of several events in one place, the greatest gives its name to the footage."""
    return _GRAVITY.get(event.label, 1), event.score


class Narrator:
    def __init__(self, timeline: Timeline, part: int) -> None:
        self._timeline, self._part = timeline, part

    def events_in(self, span: Span) -> tuple[Event, ...]:
        events = self._timeline.events
        first = bisect_left(events, span.start, key=lambda event: event.time)
        return events[first : bisect_right(events, span.end, key=lambda event: event.time)]

    def is_replay(self, span: Span) -> bool:
        shots = self._timeline.shots
        first, last = shot_index_at(shots, span.start), shot_index_at(shots, span.end)
        again = sum(shot.overlap(span) for shot in shots[first : last + 1] if shot.replay)
        on_screen = shots[first].replay
        return again > span.duration / 2 if span.duration else on_screen

    def event_told(self, span: Span) -> Event | None:
        """The event that `span` replays, shows, leads up to or reacts to."""
        nearby = Span(span.start - _REACTION_SECONDS, span.end + _BUILD_UP_SECONDS)
        places = [span, nearby]
        if self.is_replay(span):
            replays = (
                r for r in self._timeline.replays if r.start <= span.end and span.start < r.end
            )
            places = [*(replay.action for replay in replays if replay.action), nearby]
        for place in places:
            if events := [e for e in self.events_in(place) if e.label not in _ROUTINE]:
                return max(events, key=gravity)
        return max(self.events_in(span), key=gravity, default=None)

    def segment(self, span: Span, event: Event | None, score: float) -> Segment:
        replay = self.is_replay(span) and not (event and span.holds(event.time))
        return Segment(
            span.start,
            span.end,
            self._part,
            round(score, 4),
            self._reason(span, event, replay),
            event.label if event else None,
            replay,
            self._timeline.minute(event.time if event else span.start),
            event.team if event else "",
            event.player if event else "",
        )

    def _reason(self, span: Span, event: Event | None, replay: bool) -> str:
        if event is None:
            shot = self._timeline.shots[shot_index_at(self._timeline.shots, span.middle)]
            return "a replay" if replay else _VIEWS[shot.camera]
        if not span.holds(event.time):
            role = "build-up to" if span.start < event.time else "reaction to"
            return (
                f"{'replay of' if replay else role} the {event.label.words} at {clock(event.time)}"
            )
        *others, last = event.cues or ("",)
        signs = f"{', '.join(others)} and {last}" if others else last
        if event.label == Kind.INCIDENT and signs:
            return signs
        what = event.label.words
        if event.player:
            what += f", {event.player}"
        if event.team:
            what += f" ({event.team})"
        return f"{what}: {signs}" if signs else what
