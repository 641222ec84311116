"""Names an incident where the pictures that follow it leave little doubt."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from touchline.analysis.reading import Reading
from touchline.timeline import Event, Kind, Replay, Span, shot_index_at

SURE = 0.8
_POSSIBLE = 0.5
_REACTION_SECONDS = 15
_LEAST_ANGLES = 2  # a cross or a corner often gets one look from behind the goal


def label_incidents(
    events: Sequence[Event], replays: Sequence[Replay], reading: Reading
) -> tuple[Event, ...]:
    shots = reading.shots
    angles: dict[Span | None, list[int]] = {}
    for replay in replays:
        run = range(shot_index_at(shots, replay.start), len(shots))
        angles.setdefault(replay.action, []).extend(takewhile(lambda i: shots[i].replay, run))
    return tuple(
        replace(
            event, label=_kind(_reaction(event, reading), angles.get(event.action, []), reading)
        )
        for event in events
    )


def _reaction(event: Event, reading: Reading) -> list[int]:
    def is_reaction(index: int) -> bool:
        shot = reading.shots[index]
        soon = shot.start < event.time + _REACTION_SECONDS
        return soon and not shot.replay and not reading.play[index]

    first = shot_index_at(reading.shots, event.time) + 1
    return list(takewhile(is_reaction, range(first, len(reading.shots))))


def _kind(reaction: Sequence[int], angles: Sequence[int], reading: Reading) -> Kind:
    signs = reading.signs
    if any(signs[index].celebration > _POSSIBLE for index in reaction):
        return Kind.INCIDENT  # it may be a goal, which only the scoreboard can say
    foul = max((signs[index].foul for index in (*reaction, *angles)), default=0)
    goalmouth = max((signs[index].goalmouth for index in angles), default=0)
    if goalmouth >= SURE and foul < _POSSIBLE and len(angles) >= _LEAST_ANGLES:
        return Kind.SHOT
    return Kind.FOUL if foul >= SURE and goalmouth < _POSSIBLE else Kind.INCIDENT
