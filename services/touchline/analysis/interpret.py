"""From signals and a few embeddings to a `Timeline`. Pure, and quick enough to rerun."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from touchline.analysis.arrays import Floats
from touchline.analysis.boundaries.detector import Boundary
from touchline.analysis.cadence import Cadence, slowed
from touchline.analysis.crowd import excitement
from touchline.analysis.direction import read_direction
from touchline.analysis.gaps import describe_gaps, whole_gaps
from touchline.analysis.labels import label_incidents
from touchline.analysis.reading import Reading
from touchline.analysis.repeats import find_repeat
from touchline.analysis.replays import Signs, find_replays
from touchline.analysis.scoreboard import scoreboard_shown
from touchline.analysis.shots import clear_spans, shot_spans, transitions
from touchline.analysis.sights import read_sight
from touchline.analysis.signals import Piece, Signals
from touchline.analysis.wipes import recurring
from touchline.media.probe import VideoInfo
from touchline.timeline import Camera, Shot, Span, Timeline, Transition

Vectors = Mapping[float, Floats]
"""Embeddings, by the time of their frame."""

_WORTH_A_LOOK = 0.4  # of the screen, for an intrusion that has no twin
_SECONDS_A_PICTURE = 30


class Interpreter:
    """Says which frames it needs embedded, and with those gives the timeline."""

    def __init__(self, signals: Signals, info: VideoInfo) -> None:
        self._signals, self._info = signals, info
        self._gaps = whole_gaps(signals.gaps, info.duration)
        twinned = recurring(signals.intrusions)
        self._wipes = list(twinned.values())
        self._doubtful = [
            intrusion
            for index, intrusion in enumerate(signals.intrusions)
            if index not in twinned and intrusion.cover > _WORTH_A_LOOK
        ]

    def has_doubts(self, vectors: Vectors) -> bool:
        """Whether some intrusion still needs a look to tell if it is a wipe."""
        return any(intrusion.peak not in vectors for intrusion in self._doubtful)

    def frames_wanted(self, vectors: Vectors) -> list[float]:
        """Ask until nothing is wanted: which shots there are depends on the first answers."""
        wanted = {intrusion.peak for intrusion in self._doubtful}
        if not self.has_doubts(vectors):
            wanted = set(chain(*self._frames_by_shot(self._transitions(vectors))))
        return sorted(wanted - vectors.keys())

    def timeline(self, vectors: Vectors) -> Timeline:
        signals, changes = self._signals, self._transitions(vectors)
        crowd = excitement(signals.sound)
        shots, signs = self._shots(changes, vectors)
        again = set(chain(*find_replays(shots, signs)))
        shots = [
            replace(shot, replay=index in again, slow_motion=shot.slow_motion and index in again)
            for index, shot in enumerate(shots)
        ]

        reading = Reading(shots, signs, crowd, signals.motion)
        replays, incidents = read_direction(reading)

        def spans_of(kind: Transition) -> tuple[Span, ...]:
            return tuple(
                Span(round(c.start, 6), round(c.end, 6)) for c in changes if c.kind == kind
            )

        return Timeline(
            duration=self._info.duration,
            frame_rate=float(self._info.frame_rate),
            shots=tuple(shots),
            wipes=spans_of(Transition.WIPE),
            dissolves=spans_of(Transition.DISSOLVE),
            replays=replays,
            events=label_incidents(incidents, replays, reading),
            crowd=tuple(round(value, 2) for value in crowd.tolist()),
            motion=tuple(round(value, 3) for value in signals.motion.tolist()),
            warnings=describe_gaps(self._gaps, self._info),
        )

    def _transitions(self, vectors: Vectors) -> list[Boundary]:
        # A wipe that the video shows only once has no twin, but it looks like a graphic.
        logos = [
            i
            for i in self._doubtful
            if read_sight([vectors[i.peak]], i.duration).camera == Camera.GRAPHIC
        ]
        breaks = [
            Boundary(t, t, Transition.CUT) for gap in self._gaps for t in (gap.start, gap.end)
        ]
        boundaries = [*self._signals.boundaries, *breaks]
        return transitions(boundaries, [*self._wipes, *logos], self._info.duration)

    def _frames_by_shot(self, changes: list[Boundary]) -> list[list[float]]:
        """One frame for most shots; more for a long one, or one that may be a replay angle."""
        dissolved = [False, *(change.kind == Transition.DISSOLVE for change in changes)]
        frames = []
        for span, second in zip(clear_spans(changes, self._info.duration), dissolved, strict=True):
            more = (
                0 if self._is_gap(span) else max(second, int(span.duration // _SECONDS_A_PICTURE))
            )
            frames.append(self._signals.cheap_frames(span, 1 + more))
        return frames

    def _is_gap(self, shot: Span) -> bool:
        return any(gap.holds(shot.middle) for gap in self._gaps)

    def _shots(self, changes: list[Boundary], vectors: Vectors) -> tuple[list[Shot], list[Signs]]:
        spans = shot_spans(changes, self._info.duration)
        sights = [
            read_sight([vectors[time] for time in times], span.duration)
            for span, times in zip(spans, self._frames_by_shot(changes), strict=True)
        ]
        pieces = [_pieces_of(span, self._signals.pieces) for span in spans]
        slow = slowed([Cadence(*np.sum([p.cadence for p in own], axis=0)) for own in pieces])
        scoreboards = scoreboard_shown(
            [max(own, key=lambda piece: piece.duration).edges for own in pieces],
            [sight.camera for sight in sights],
        )
        entries = [Transition.START, *(change.kind for change in changes)]
        shots, signs = [], []
        for index, (span, sight) in enumerate(zip(spans, sights, strict=True)):
            repeat = find_repeat(self._signals.glance_times, self._signals.glances, span)
            camera = Camera.GRAPHIC if self._is_gap(span) else sight.camera
            slow_motion = slow[index] or (repeat is not None and repeat.speed < 1)
            shots.append(Shot(span.start, span.end, camera, False, entries[index], slow_motion))
            seen = sight.celebration, sight.foul, sight.goalmouth
            signs.append(Signs(scoreboards[index], repeat, *seen))
        return shots, signs


def _pieces_of(shot: Span, pieces: Sequence[Piece]) -> Sequence[Piece]:
    """Never empty: a sliver of a shot borrows its neighbour's."""
    first, last = (bisect_left(pieces, t, key=lambda p: p.middle) for t in (shot.start, shot.end))
    return pieces[first:last] or [pieces[min(first, len(pieces) - 1)]]
