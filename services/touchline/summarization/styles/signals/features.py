"""What the model is told about a moment. It all comes from the timeline, on both sides of it."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from touchline.summarization.styles.signals.habits import HABITS, UNKNOWN
from touchline.summarization.styles.signals.happenings import Happenings
from touchline.summarization.styles.signals.pieces import Seconds, edges, seconds_before
from touchline.summarization.styles.signals.scales import around, closeness, size
from touchline.timeline import GLIMPSE_SECONDS, Camera, Kind, Shot, Timeline, Transition

Features = NDArray[np.float32]

VERSION = 2
"""Raised when the features change, since every fitted style must then be trained again."""

SOURCES = HABITS + 3
"""The last features say what is known of the match, and so how the others are to be read."""

_NEIGHBOURS = (-2, -1, 0, 1, 2)
_WINDOWS = (-90, -30, -10, 10, 30, 60, 120)
_CAMERAS = (Camera.WIDE, Camera.MEDIUM, Camera.CLOSE_UP, Camera.OFF_FIELD)
_TRANSITIONS = (Transition.WIPE, Transition.DISSOLVE)


class Signals:
    """One match, ready to be described at any moment of any of its parts."""

    def __init__(self, timelines: Sequence[Timeline], habits: Seconds = UNKNOWN) -> None:
        self._timelines = timelines
        self._happenings = Happenings(timelines)
        self._match = np.array(
            [*_direction(timelines), *self._happenings.totals(), *habits, *_sources(timelines)]
        )

    def at(self, part: int, times: Seconds) -> Features:
        timeline = self._timelines[part]
        columns = [
            *_shots(timeline, times),
            *_replays(timeline, times),
            *_play(timeline, times),
            *_phase(timeline, times),
            *self._happenings.near(part, times),
            np.broadcast_to(self._match[:, None], (len(self._match), len(times))),
        ]
        return np.vstack(columns, dtype=np.float32).T


def feature_count() -> int:
    return Signals([Timeline(1, 25, (Shot(0, 1, Camera.WIDE),))]).at(0, np.zeros(1)).size


def _shots(timeline: Timeline, times: Seconds) -> Iterator[Seconds]:
    """The shot on screen, the place in it, and the shots on either side."""
    starts, ends = edges(timeline.shots)
    replayed = [shot.replay for shot in timeline.shots]
    table = np.vstack(
        [_looks(timeline.shots), replayed, size(ends - starts, 20), size(ends - starts, 6)]
    )
    table = np.pad(table, ((0, 0), (2, 2)))
    index = np.maximum(np.searchsorted(starts, times, "right") - 1, 0)
    for step in _NEIGHBOURS:
        yield table[:, index + 2 + step]
    yield closeness(times - starts[index], (1, 2, 4, 8, 16))
    yield closeness(ends[index] - times, (1, 2, 4, 8, 16))


def _replays(timeline: Timeline, times: Seconds) -> Iterator[Seconds]:
    """The replay on screen or just past, and the next one. Never what they are replays of."""
    starts, ends = edges(timeline.replays)
    angles = [shot for shot in timeline.shots if shot.replay]
    cuts = edges(angles)[0]
    firsts, lasts = np.searchsorted(cuts, starts - 0.1), np.searchsorted(cuts, ends - 0.1)
    table = np.vstack(
        [size(ends - starts, 20), size(lasts - firsts, 3), _views(angles, starts, ends)]
    )
    table = np.pad(table, ((0, 0), (0, 1)))
    last, since, following, until = around(starts, times)
    yield closeness(since, (5, 10, 20, 40, 90))
    yield closeness(until, (4, 8, 14, 24, 50))
    yield closeness(around(ends, times)[1], (5, 15, 50))
    yield table[:, last] * (since < 60)
    yield table[:, following] * (until < 20)
    yield table[:2, following] * (until < 60)
    shown = np.searchsorted(cuts, times, "right")
    playing = times < np.append(ends, -np.inf)[last]
    yield playing * closeness(shown - np.append(firsts, 0)[last] - 1, (1, 2, 3, 5))
    yield playing * closeness(np.append(lasts, 0)[last] - shown, (1, 3))
    yield _shares(angles, times)
    yield size(np.diff(np.searchsorted(cuts, times + np.c_[[-60, -25, 0, 25, 60, 120]]), axis=0), 4)


def _play(timeline: Timeline, times: Seconds) -> Iterator[Seconds]:
    """When the director left the game or will leave it, and what was shown meanwhile."""
    live = [shot for shot in timeline.shots if not shot.replay]
    angles = [shot for shot in timeline.shots if shot.replay]
    play = [s for s in live if s.camera == Camera.WIDE and s.duration >= GLIMPSE_SECONDS]
    starts, stops = edges(play)
    restarts = np.append(starts, timeline.duration)[1:]
    wait = around(edges(angles)[0], stops - 0.1)[3]
    stoppages = np.vstack(
        [
            size(restarts - stops, 30),
            size(stops - starts, 40),
            closeness(wait, (5, 12, 30)),
            size(wait, 15) * (stops + wait < restarts),
            _views(live, stops, restarts),
            _views(angles, stops, restarts),
            _views(angles, restarts, restarts + 90),
        ]
    )
    stoppages = np.pad(stoppages, ((0, 0), (0, 1)))
    last, since, following, until = around(stops, times)
    yield closeness(since, (3, 6, 12, 25, 60))
    yield closeness(until, (3, 6, 10, 16))
    yield stoppages[:, np.where(since < 6, last, following)] * ((since < 6) | (until < 14))
    yield stoppages[:, last] * (times < np.append(restarts, -np.inf)[last])
    yield _shares(play, times)


def _views(shots: Sequence[Shot], starts: Seconds, ends: Seconds) -> Seconds:
    """How many of `shots` each camera has in each stretch. A chance is replayed from afar."""
    counts = [
        np.searchsorted(middles, ends) - np.searchsorted(middles, starts)
        for camera in _CAMERAS
        for middles in [[shot.middle for shot in shots if shot.camera == camera]]
    ]
    return size(np.array(counts), 2)


def _shares(shots: Sequence[Shot], times: Seconds) -> Seconds:
    """How much of each window, before or after, `shots` fill."""
    totals = seconds_before(times + np.c_[[0, *_WINDOWS]], shots)
    return np.asarray((totals[1:] - totals[0]) / np.c_[list(_WINDOWS)])


def _phase(timeline: Timeline, times: Seconds) -> Iterator[Seconds]:
    """All zero where no clock is known."""
    playing, later, elapsed = np.zeros((3, len(times)))
    yield playing + bool(timeline.periods)
    for period in timeline.periods:
        inside = (period.start <= times) & (times < period.end)
        playing[inside], later[inside] = 1, period.number > 1
        elapsed[inside] = np.minimum((times[inside] - period.kick_off) / 2700, 1.1)
    yield np.array([playing, later, elapsed, later * elapsed])
    for is_later in (False, True):
        periods = [p for p in timeline.periods if (p.number > 1) == is_later]
        _, since, _, until = around(np.unique([p.kick_off for p in periods]), times)
        yield closeness(since, (4, 10))
        yield closeness(until, (4, 60, 300))
        finishes = {period.number: period.end for period in periods}
        yield closeness(around(np.unique([*finishes.values()]), times)[1], (30, 150, 400))


def _direction(timelines: Sequence[Timeline]) -> Seconds:
    """How busy the director was, by the hour, and what the replays are like."""
    hours = max(sum(timeline.duration for timeline in timelines) / 3600, 0.25)
    shots = [shot for timeline in timelines for shot in timeline.shots]
    angles = [shot for shot in shots if shot.replay]
    replayed = sum(shot.duration for shot in angles)
    replays = sum(len(timeline.replays) for timeline in timelines)
    rates = np.array([len(shots) / 300, len(angles) / 50, replayed / 300, replays / 25]) / hours
    looks = 2 * _looks(angles).sum(axis=1)
    habits = np.array([replayed / 5, 2 * replays, *looks]) / (len(angles) + 5)
    return np.minimum([*rates, *habits], 2)


def _sources(timelines: Sequence[Timeline]) -> list[bool]:
    """Whether there is sound, a feed of all the play, and anything else that names events."""
    kinds = {event.label.family for timeline in timelines for event in timeline.events}
    return [
        any(timeline.crowd for timeline in timelines),
        bool(kinds & {Kind.THROW_IN, Kind.GOAL_KICK, Kind.BALL_OUT, Kind.CORNER}),
        bool(kinds - {Kind.INCIDENT}),
    ]


def _looks(shots: Sequence[Shot]) -> NDArray[np.bool_]:
    """A row for each camera and for each transition."""
    cameras = ([shot.camera == camera for shot in shots] for camera in _CAMERAS)
    ways_in = ([shot.entered_by == way for shot in shots] for way in _TRANSITIONS)
    return np.array([*cameras, *ways_in], bool)
