"""Traces a replay back to the live action that it repeats."""

from bisect import bisect_right
from collections.abc import Sequence

from touchline.analysis.arrays import Floats
from touchline.analysis.curves import peak
from touchline.analysis.replays import Signs
from touchline.timeline import Camera, Shot, Span

_LONGEST_WAIT_SECONDS = 90
_SUSTAINED_SECONDS = 10  # a wide shot this long is play, not a view of the celebrations
_CROWD_REACH_SECONDS = 5


def is_play(shot: Shot) -> bool:
    return shot.camera == Camera.WIDE and not shot.replay


def replayed_shot(
    replay: range, shots: Sequence[Shot], signs: Sequence[Signs], crowd: Floats
) -> int | None:
    """The index of the live shot whose end `replay` shows again, if it is in the video."""
    for index in replay:
        if repeat := signs[index].repeat:
            original = bisect_right(shots, repeat.original.middle, key=lambda s: s.start) - 1
            if not shots[original].replay:
                return original

    # Another camera's view cannot be matched by its pixels, so go by how directors work.
    began = shots[replay.start].start
    live, candidates = [], []
    for index in reversed(range(replay.start)):
        shot = shots[index]
        if began - shot.end > _LONGEST_WAIT_SECONDS or (shot.replay and candidates):
            break
        if not shot.replay and shot.camera in (Camera.MEDIUM, Camera.CLOSE_UP):
            live.append(index)
        if is_play(shot):
            candidates.append(index)
            if shot.duration >= _SUSTAINED_SECONDS:
                break

    def likelihood(index: int) -> float:
        end = shots[index].end
        roar = peak(crowd, Span(end - _CROWD_REACH_SECONDS, end + _CROWD_REACH_SECONDS))
        already = peak(crowd, Span(end - 3 * _CROWD_REACH_SECONDS, end - 2 * _CROWD_REACH_SECONDS))
        cheering_began = signs[index + 1].celebration - signs[max(index - 1, 0)].celebration
        length = min(shots[index].duration / _SUSTAINED_SECONDS, 1)
        return 2 * (roar - already) + cheering_began + length - (began - end) / 60

    return max(candidates, key=likelihood) if candidates else live[-1] if live else None
