"""A match as worse analysis or a poorer feed would give it, so that training meets both."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby
from random import Random
from typing import TypeVar

import numpy as np

from touchline.analysis.arrays import Floats
from touchline.analysis.direction import read_direction, shots_alone
from touchline.interchange.merging import Placed, merged
from touchline.timeline import (
    CURVE_RATE,
    Camera,
    Event,
    FeedEvent,
    Kind,
    MatchTime,
    Shot,
    Span,
    Timeline,
    Transition,
)

AnySpan = TypeVar("AnySpan", bound=Span)

# The detectors' error rates, from docs/figures.md.
_CUT_MISSED, _CUT_FALSE, _CAMERA_WRONG = 0.01, 0.05, 0.03
# Too few real cases were measured to give these, so they are guesses on the bad side.
_CLOSER_CONFUSED, _REPLAY_MISSED, _WIPE_MISSED = 0.3, 0.1, 0.05
_FEED_OFF_SECONDS, _SEEN_OFF_SECONDS, _NAMED_FROM_VIDEO = 1.0, 2.0, 0.3
_ROARS = {Kind.GOAL: (0.4, 1.0), Kind.PENALTY: (0.2, 0.9), Kind.SHOT: (0.0, 0.8)}
_OTHER_NOISE, _ROAR_SECONDS = (-1.0, 0.4), 10

_OTHER_CLOSER = {Camera.MEDIUM: Camera.CLOSE_UP, Camera.CLOSE_UP: Camera.MEDIUM}
_SEEN = (Camera.WIDE, Camera.MEDIUM, Camera.CLOSE_UP, Camera.OFF_FIELD)
_REPORTED = (Kind.GOAL, Kind.CARD, Kind.SUBSTITUTION)


class Told(Enum):
    """Which events have names."""

    EVERYTHING = auto()
    REPORT = auto()
    """Goals, cards and substitutions."""
    SCOREBOARD = auto()
    """No feed: goals, and now and then a shot or a foul."""
    NOTHING = auto()


@dataclass(frozen=True)
class Conditions:
    told: Told = Told.EVERYTHING
    errors: bool = False
    """Whether detectors err, times are off and a crowd is heard, as in a real video."""
    clock: bool = True


def degraded(timeline: Timeline, conditions: Conditions, random: Random) -> Timeline:
    if conditions.errors or conditions.told != Told.EVERYTHING:
        shots = _misread(timeline.shots, random) if conditions.errors else timeline.shots
        crowd = np.array(timeline.crowd, np.float32)
        if conditions.errors and not timeline.crowd:
            crowd = _made_up_crowd(timeline, random)
        replays, incidents = read_direction(replace(shots_alone(shots), crowd=crowd))
        seen = replace(
            timeline, shots=shots, replays=replays, events=incidents, crowd=tuple(crowd.tolist())
        )
        named = _named(timeline.events, conditions, random)
        timeline = merged(seen, named, thorough=conditions.told == Told.EVERYTHING)
    return timeline if conditions.clock else replace(timeline, periods=())


def clipped(timeline: Timeline, clip: Span) -> Timeline:
    """As much of `timeline` as the features read, for a video that is only `clip`."""

    def inside(spans: Sequence[AnySpan]) -> tuple[AnySpan, ...]:
        return tuple(
            replace(s, start=max(s.start - clip.start, 0), end=min(s.end, clip.end) - clip.start)
            for s in spans
            if s.overlap(clip)
        )

    events = (e for e in timeline.events if clip.holds(e.time))
    return replace(
        timeline,
        duration=clip.duration,
        shots=inside(timeline.shots),
        replays=inside(timeline.replays),
        events=tuple(replace(e, time=e.time - clip.start) for e in events),
        periods=tuple(
            replace(p, kick_off=p.kick_off - clip.start) for p in inside(timeline.periods)
        ),
    )


def _misread(shots: Sequence[Shot], random: Random) -> tuple[Shot, ...]:
    read: list[Shot] = []
    for replay, run in groupby(shots, key=lambda shot: shot.replay):
        found = replay and random.random() > _REPLAY_MISSED
        for shot in run:
            way_in = Transition.CUT if random.random() < _WIPE_MISSED else shot.entered_by
            shot = Shot(shot.start, shot.end, _camera(shot.camera, random), found, way_in)
            if read and random.random() < _CUT_MISSED:
                read[-1] = replace(read[-1], end=shot.end)
            elif random.random() < _CUT_FALSE:
                cut = shot.start + shot.duration * random.uniform(0.1, 0.9)
                read += replace(shot, end=cut), replace(shot, start=cut, entered_by=Transition.CUT)
            else:
                read.append(shot)
    return tuple(read)


def _camera(camera: Camera, random: Random) -> Camera:
    if random.random() < _CAMERA_WRONG:
        return random.choice([other for other in _SEEN if other != camera])
    return _OTHER_CLOSER.get(camera, camera) if random.random() < _CLOSER_CONFUSED else camera


def _made_up_crowd(timeline: Timeline, random: Random) -> Floats:
    """It rises at chances, and dies away."""
    roar = np.interp(
        np.arange(_ROAR_SECONDS * CURVE_RATE) / CURVE_RATE, (0, 2, 5, 10), (0, 1, 1, 0)
    )
    crowd = np.zeros(int(timeline.duration * CURVE_RATE) + 1, np.float32)
    for event in timeline.events:
        during = crowd[int(event.time * CURVE_RATE) :][: len(roar)]
        height = random.uniform(*_ROARS.get(event.label.family, _OTHER_NOISE))
        np.maximum(during, height * roar[: len(during)], out=during)
    return crowd


def _named(events: Sequence[Event], conditions: Conditions, random: Random) -> list[Placed]:
    named = []
    for event in events:
        kind, off = event.label, _FEED_OFF_SECONDS
        match conditions.told:
            case Told.EVERYTHING:
                known = kind != Kind.INCIDENT
            case Told.REPORT:
                known, off = kind.family in _REPORTED, _SEEN_OFF_SECONDS
            case Told.SCOREBOARD:
                kind, off = kind.family, _SEEN_OFF_SECONDS
                plain = kind in (Kind.SHOT, Kind.FOUL) and event.score > 0
                known = kind == Kind.GOAL or (plain and random.random() < _NAMED_FROM_VIDEO)
            case Told.NOTHING:
                known = False
        if known:
            time = max(event.time + random.gauss(0, off * conditions.errors), 0)
            named.append(Placed(FeedEvent(MatchTime(1, time), kind, event.team), time))
    return named
