"""Where a video may be cut: on a shot boundary or in a lull, and never inside a transition."""

import math
from bisect import bisect_right

from touchline.timeline import CURVE_RATE, Shot, Span, Timeline

SHORTEST_FRAGMENT_SECONDS = 1.0
"""Any less of a shot looks like a mistake."""

_BOUNDARY_PULL_SECONDS = 1.5
_LULL_REACH_SECONDS = 0.5


class Cutter:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._transitions = sorted([*timeline.wipes, *timeline.dissolves], key=lambda t: t.start)

    def clean(self, shot: Shot) -> Span:
        """`shot` without the wipe or dissolve at either end."""
        entering, leaving = self._transition_at(shot.start), self._transition_at(shot.end)
        start = self.on_frame(entering.end, later=True) if entering else shot.start
        end = self.on_frame(leaving.start) if leaving else shot.end
        return Span(start, max(start, end))

    def start_near(self, time: float, shot: Shot) -> float:
        clean = self.clean(shot)
        latest = clean.end - SHORTEST_FRAGMENT_SECONDS
        if min(time, latest) < clean.start + _BOUNDARY_PULL_SECONDS:
            return clean.start
        return self.on_frame(min(self._lull_near(time), latest))

    def end_near(self, time: float, shot: Shot) -> float:
        clean = self.clean(shot)
        earliest = clean.start + SHORTEST_FRAGMENT_SECONDS
        if max(time, earliest) > clean.end - _BOUNDARY_PULL_SECONDS:
            return clean.end
        return self.on_frame(max(self._lull_near(time), earliest), later=True)

    def on_frame(self, time: float, *, later: bool = False) -> float:
        frames = round(time * self._timeline.frame_rate, 3)
        whole = math.ceil(frames) if later else math.floor(frames)
        return round(whole / self._timeline.frame_rate, 6)

    def _transition_at(self, time: float) -> Span | None:
        index = bisect_right(self._transitions, time, key=lambda span: span.start) - 1
        return (
            self._transitions[index]
            if index >= 0 and self._transitions[index].holds(time)
            else None
        )

    def _lull_near(self, time: float) -> float:
        """The stillest and quietest moment close by."""
        curves = [curve for curve in (self._timeline.motion, self._timeline.crowd) if curve]
        nearest, reach = round(time * CURVE_RATE), round(_LULL_REACH_SECONDS * CURVE_RATE)

        def unrest(tick: int) -> tuple[float, int]:
            level = sum(curve[min(max(tick, 0), len(curve) - 1)] for curve in curves)
            return level, abs(tick - nearest)

        return min(range(nearest - reach, nearest + reach + 1), key=unrest) / CURVE_RATE
