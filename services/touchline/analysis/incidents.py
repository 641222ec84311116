"""Finds incidents, and scores each by how much the director and the crowd made of it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

import numpy as np
from scipy.signal import find_peaks

from touchline.analysis.actions import SHORTEST_ACTION_SECONDS, is_play
from touchline.analysis.arrays import Floats
from touchline.analysis.curves import during, peak, rolling_median, surprise
from touchline.analysis.replays import Signs
from touchline.timeline import CURVE_RATE, Camera, Event, Shot, Span

LABEL = "incident"

_LEAST_SCORE = 0.22
_CUT_AWAY_SECONDS = 3.5  # directors leave the main camera about this long after a shot or foul
_CROWD_DELAY_SECONDS = 0.5
_ACTION_SECONDS = 8
_APART_SECONDS = 20
_BREAK_SECONDS = 180  # away from play for longer than this is half-time, not a reaction
_REACTION_SECONDS = 25

# The strength of each cue at its fullest.
_EACH_ANGLE, _CROWD, _CELEBRATION, _LONG_REACTION, _BURST = 0.35, 0.7, 0.6, 0.45, 0.45
_ROAR_ALONE = 0.7  # the excitement that makes an incident with no help from the director
_LEAST_PEAK_SECONDS = 3
_BURST_SURPRISE = 2.5
_LEAST_BURST_CONTEXT_SECONDS = 60
_WORTH_NAMING = 0.12
_COUNTS = ("no", "a", "two", "three", "four", "five", "six")


def find_incidents(
    shots: Sequence[Shot],
    signs: Sequence[Signs],
    replayed: Mapping[int, int],
    crowd: Floats,
    motion: Floats,
) -> list[Event]:
    """`replayed` gives, for a live shot's index, how many angles of it were shown again."""
    events = [
        event
        for index, shot in enumerate(shots[:-1])
        if index in replayed or _cuts_away(shot, shots[index + 1])
        if (event := _stoppage(index, shots, signs, replayed, crowd)).score >= _LEAST_SCORE
    ]
    for event in [*_roars(shots, crowd), *_bursts(shots, motion)]:
        if all(abs(event.time - other.time) > _APART_SECONDS for other in events):
            events.append(event)
    return sorted(events, key=lambda event: event.time)


def moment_of(shot: Shot, crowd: Floats) -> float:
    """When the incident that ended `shot` happened: as the crowd rose, or just before the cut."""
    usual = shot.end - min(_CUT_AWAY_SECONDS, shot.duration / 2)
    window = Span(max(shot.start, shot.end - 2 * _CUT_AWAY_SECONDS), shot.end)
    heard = during(crowd, window)
    if len(heard) and heard[-1] - heard.min() > 0.2:
        halfway = np.flatnonzero(heard < (heard.min() + heard.max()) / 2)[-1]
        rose = window.start + float(halfway + 1) / CURVE_RATE - _CROWD_DELAY_SECONDS
        return (usual + min(max(rose, shot.start), shot.end)) / 2
    return usual


def action_around(time: float, shot: Shot) -> Span:
    start, end = round(time - _ACTION_SECONDS, 2), round(time + _ACTION_SECONDS, 2)
    return Span(max(shot.start, start), min(shot.end, end))


def _cuts_away(shot: Shot, following: Shot) -> bool:
    return is_play(shot) and shot.duration >= SHORTEST_ACTION_SECONDS and not is_play(following)


def _stoppage(
    index: int,
    shots: Sequence[Shot],
    signs: Sequence[Signs],
    replayed: Mapping[int, int],
    crowd: Floats,
) -> Event:
    """The incident at the end of shots[index], which the director cut away from."""
    shot, angles = shots[index], replayed.get(index, 0)
    away = list(takewhile(lambda i: not is_play(shots[i]), range(index + 1, len(shots))))
    if any(later in replayed for later in away):  # the incident came later, on a closer camera
        away = []
    reaction = [
        i
        for i in takewhile(lambda i: not shots[i].replay, away)
        if shots[i].camera != Camera.GRAPHIC and shots[i].start < shot.end + _REACTION_SECONDS
    ]
    lingered = min(sum(shots[i].duration for i in reaction), _REACTION_SECONDS)
    if away and shots[away[-1]].end - shot.end > _BREAK_SECONDS:
        lingered = 0
    roar = peak(crowd, Span(shot.end - 6, shot.end + 4)) if away or angles else 0
    replays = f"{_COUNTS[angles] if angles < len(_COUNTS) else angles} replay{'s' * (angles != 1)}"
    cues = {
        replays: 1 - (1 - _EACH_ANGLE) ** angles,
        "a crowd peak": _CROWD * roar,
        "a celebration": _CELEBRATION * max((signs[i].celebration for i in reaction), default=0),
        "a long reaction": _LONG_REACTION * max(lingered - 4, 0) / (_REACTION_SECONDS - 4),
    }
    return _event(moment_of(shot, crowd), shot, cues)


def _roars(shots: Sequence[Shot], crowd: Floats) -> Iterator[Event]:
    """Where the crowd rose and play went on, or there is no director to cut away."""
    for rise, height in _peaks(crowd, _ROAR_ALONE):
        time = max(rise - _CROWD_DELAY_SECONDS, 0)
        shot = next(shot for shot in shots if shot.holds(time))
        if is_play(shot) or _undirected(shots):
            yield _event(time, shot, {"a crowd peak": _CROWD * height})


def _bursts(shots: Sequence[Shot], motion: Floats) -> Iterator[Event]:
    """With no director, everyone running at once is the only sign that the pictures give."""
    if not _undirected(shots) or shots[-1].end < _LEAST_BURST_CONTEXT_SECONDS:
        return
    activity = np.log(rolling_median(motion, 3) + 1e-3)
    for rise, height in _peaks(surprise(activity, least_spread=0.15), _BURST_SURPRISE):
        time = min(rise + _CUT_AWAY_SECONDS, shots[-1].end - 1)
        shot = next(shot for shot in shots if shot.holds(time))
        strength = _BURST * math.tanh(height / (1.5 * _BURST_SURPRISE))
        yield _event(time, shot, {"a burst of movement": strength})


def _undirected(shots: Sequence[Shot]) -> bool:
    return len(shots) <= 1 + shots[-1].end / 120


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
    return Event(time, LABEL, round(score, 3), action_around(time, shot), tuple(named))
