"""The default style: rules, with nothing fitted."""

from collections.abc import Iterator, Sequence

from touchline.summarization.cutting import Cutter
from touchline.summarization.story import Story
from touchline.summarization.style import Offer, Part
from touchline.timeline import Camera, Event, Kind, Timeline, shot_index_at

_LEAST_SHARE = 0.4

# What an event is worth when nobody reacted to it, and when the most was made of it.
_WORTHS = {
    Kind.GOAL: (1.0, 1.0),
    Kind.PENALTY: (0.9, 0.95),
    Kind.RED_CARD: (0.8, 0.95),
    Kind.DISALLOWED_GOAL: (0.5, 0.9),
    Kind.SHOT_ON_TARGET: (0.4, 0.85),
    Kind.SHOT: (0.3, 0.8),
    Kind.SHOT_OFF_TARGET: (0.25, 0.6),
    Kind.FOUL: (0.03, 0.8),  # analysis names fouls, and a name must not demote an incident
    Kind.INCIDENT: (0.02, 0.8),
    Kind.CARD: (0.1, 0.4),
    Kind.YELLOW_CARD: (0.1, 0.3),
    Kind.FREE_KICK: (0.07, 0.3),
    Kind.CORNER: (0.06, 0.3),
    Kind.SUBSTITUTION: (0.06, 0.2),
    Kind.OFFSIDE: (0.03, 0.2),
}
_ROUTINE = (0.02, 0.2)
# A feed that logs every throw-in would have named the chance, the penalty or the red card.
_BESIDE_A_FULL_FEED = {Kind.FOUL: (0.03, 0.25), Kind.INCIDENT: (0.02, 0.2)}
_OPENING_KICK_OFF, _OPENING_SECONDS = 0.45, 10
_LOGS_EVERYTHING = (Kind.THROW_IN, Kind.GOAL_KICK, Kind.BALL_OUT)


class RuleStyle:
    encoder = ""

    def offers(self, parts: Sequence[Part]) -> list[Offer]:
        rated = [list(_rated(part.timeline)) for part in parts]
        best = max((worth for events in rated for _, worth in events), default=1)
        offers = []
        for number, part in enumerate(parts):
            cutter = Cutter(part.timeline)
            for event, worth in rated[number]:
                story = Story(event, part.timeline, cutter)
                live = story.essentials()
                offers.append(Offer(live.start, live.end, number, worth, event))
                # Editors tell the great moments at length, and only show the lesser ones.
                telling = worth * worth / best
                offers += [
                    Offer(e.span.start, e.span.end, number, telling * e.worth, event, extra=True)
                    for e in story.extras()
                ]
        return offers

    def least_worth(self, best: float) -> float:
        return _LEAST_SHARE * best


def _rated(timeline: Timeline) -> Iterator[tuple[Event, float]]:
    """The events that there are pictures of, each with its worth."""
    worths = dict(_WORTHS)
    if any(event.label in _LOGS_EVERYTHING for event in timeline.events):
        worths |= _BESIDE_A_FULL_FEED
    for event in timeline.events:
        if timeline.shots[shot_index_at(timeline.shots, event.time)].camera == Camera.GRAPHIC:
            continue
        least, most = worths.get(event.label, _ROUTINE)
        worth = least + (most - least) * event.score
        yield event, _OPENING_KICK_OFF if _opens_a_period(event, timeline) else worth


def _opens_a_period(event: Event, timeline: Timeline) -> bool:
    return event.label == Kind.KICK_OFF and any(
        abs(event.time - period.kick_off) < _OPENING_SECONDS for period in timeline.periods
    )
