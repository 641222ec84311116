"""Finds incidents, and scores each by how much the director and the crowd made of it."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise, takewhile

import numpy as np
from scipy.signal import find_peaks

from touchline.analysis.arrays import Floats
from touchline.analysis.curves import peak, rolling_median, surprise
from touchline.analysis.moments import (
    CROWD_DELAY_SECONDS,
    CUT_AWAY_SECONDS,
    moment_of,
)
from touchline.analysis.reading import Reading
from touchline.timeline import (
    CURVE_RATE,
    Camera,
    Event,
    Kind,
    Shot,
    Span,
    action_around,
    shot_index_at,
)

_LEAST_SCORE = 0.22
_SAME_MOMENT_SECONDS, _APART_SECONDS = 8, 20
_BREAK_SECONDS = 180  # away from play for longer than this is half-time, not a reaction
_BRIEF_REACTION_SECONDS, _REACTION_SECONDS = 4, 25

# The strength of each cue at its fullest.
_EACH_ANGLE, _CROWD, _CELEBRATION, _LONG_REACTION, _BURST = 0.35, 0.7, 0.6, 0.45, 0.45
# The excitement that makes an incident when no director cuts away, or there is none to do it.
_ROAR_IGNORED, _ROAR_UNDIRECTED = 0.7, 0.5
_LEAST_PEAK_SECONDS = 3
_BURST_SURPRISE = 2.5
_LEAST_UNDIRECTED_SECONDS = 60  # a director may well stay on one camera for less
_WORTH_NAMING = 0.12
_COUNTS = ("no", "a", "two", "three", "four", "five", "six")


def find_incidents(reading: Reading, replayed: Mapping[int, int]) -> list[Event]:
    """`replayed` gives, for a live shot's index, how many angles of it were shown again."""
    events = [
        event
        for index, (playing, still_playing) in enumerate(pairwise(reading.play))
        if index in replayed or (playing and not still_playing)
        if (event := _stoppage(index, reading, replayed)).score >= _LEAST_SCORE
    ]
    for event in [*_roars(reading), *_bursts(reading)]:
        if not any(_explains(other, event) for other in events):
            events.append(event)
    return sorted(events, key=lambda event: event.time)


def _explains(known: Event, sign: Event) -> bool:
    """Whether `sign` is the same moment, or what was still going on after a greater one."""
    later = sign.time - known.time
    return abs(later) < _SAME_MOMENT_SECONDS or (
        0 < later < _APART_SECONDS and known.score >= sign.score
    )


def _stoppage(index: int, reading: Reading, replayed: Mapping[int, int]) -> Event:
    """The incident at the end of a shot that the director cut away from."""
    shots, shot, angles = reading.shots, reading.shots[index], replayed.get(index, 0)
    away = list(takewhile(lambda i: not reading.play[i], range(index + 1, len(shots))))
    if not angles and any(later in replayed for later in away):  # it came on a closer camera
        away = []
    reaction = [
        i
        for i in takewhile(lambda i: not shots[i].replay, away)
        if shots[i].camera != Camera.GRAPHIC and shots[i].start < shot.end + _REACTION_SECONDS
    ]
    lingered = sum(shots[i].duration for i in reaction if shots[i].camera != Camera.WIDE)
    if away and shots[away[-1]].end - shot.end > _BREAK_SECONDS:
        lingered = 0
    time = moment_of(shot, reading.crowd)
    roar = peak(reading.crowd, Span(time - 2, shot.end + 4)) if away or angles else 0
    cheering = max((reading.signs[i].celebration for i in reaction), default=0)
    length = float(np.interp(lingered, (_BRIEF_REACTION_SECONDS, _REACTION_SECONDS), (0, 1)))
    replays = f"{_COUNTS[angles] if angles < len(_COUNTS) else angles} replay{'s' * (angles != 1)}"
    cues = {
        replays: 1 - (1 - _EACH_ANGLE) ** angles,
        "a crowd peak": _CROWD * roar,
        "a celebration": _CELEBRATION * cheering,
        "a long reaction": _LONG_REACTION * length,
    }
    return _event(time, shot, cues)


def _roars(reading: Reading) -> Iterator[Event]:
    """Where the crowd rose, whatever the director did."""
    least = _ROAR_UNDIRECTED if _undirected(reading) else _ROAR_IGNORED
    for rise, height in _peaks(reading.crowd, least):
        time = max(rise - CROWD_DELAY_SECONDS, 0)
        index = shot_index_at(reading.shots, time)
        shot = reading.shots[index]
        if reading.play[index] or (shot.camera == Camera.MEDIUM and not shot.replay):
            yield _event(time, shot, {"a crowd peak": _CROWD * height})


def _bursts(reading: Reading) -> Iterator[Event]:
    """With no director, everyone running at once is the only sign that the pictures give."""
    if not _undirected(reading):
        return
    activity = np.log(rolling_median(reading.motion, 3) + 1e-3)
    for rise, height in _peaks(surprise(activity, least_spread=0.15), _BURST_SURPRISE):
        shot = reading.shots[shot_index_at(reading.shots, rise + CUT_AWAY_SECONDS)]
        if rise >= shot.start and shot.camera != Camera.GRAPHIC:  # or it is only a change of shot
            strength = _BURST * math.tanh(height / (1.5 * _BURST_SURPRISE))
            time = min(rise + CUT_AWAY_SECONDS, (rise + shot.end) / 2)
            yield _event(time, shot, {"a burst of movement": strength})


def _undirected(reading: Reading) -> bool:
    """One kind of view throughout, however often the recording was paused."""
    seconds = dict.fromkeys(Camera, 0.0)
    for shot in reading.shots:
        seconds[shot.camera] += shot.duration * (shot.camera != Camera.GRAPHIC)
    total = sum(seconds.values())
    one_view = max(seconds.values()) > 0.98 * total and not any(s.replay for s in reading.shots)
    return one_view and total >= _LEAST_UNDIRECTED_SECONDS


def _peaks(curve: Floats, least: float) -> list[tuple[float, float]]:
    """When each peak had made half its climb, and its height; highest first."""
    padded = np.pad(curve, 1)  # so that a peak at either end counts
    apart, width = _APART_SECONDS * CURVE_RATE, _LEAST_PEAK_SECONDS * CURVE_RATE
    _, found = find_peaks(padded, height=least, distance=apart, width=width)
    rises = np.maximum(found["left_ips"] - 1, 0) / CURVE_RATE
    peaks = zip(rises.tolist(), found["peak_heights"].tolist(), strict=True)
    return sorted(peaks, key=lambda peak: -peak[1])


def _event(time: float, shot: Shot, cues: Mapping[str, float]) -> Event:
    """Cues combine as independent chances, so that each adds and none is needed."""
    score = 1 - math.prod(1 - strength for strength in cues.values())
    ranked = sorted(cues, key=lambda cue: -cues[cue])
    named = ranked[:1] + [cue for cue in ranked[1:] if cues[cue] >= _WORTH_NAMING]
    time = round(time, 2)
    return Event(time, Kind.INCIDENT, round(score, 3), action_around(time, shot), tuple(named))
