"""Traces a replay back to the live action that it repeats."""

from bisect import bisect_right
from collections.abc import Sequence

from touchline.analysis.arrays import Floats
from touchline.analysis.curves import peak
from touchline.analysis.replays import Signs
from touchline.timeline import Camera, Shot, Span

SHORTEST_ACTION_SECONDS = 2

_LONGEST_WAIT_SECONDS = 90
_SUSTAINED_SECONDS = 10  # a wide shot this long is play, not a view of the celebrations
_AMPLE_ACTION_SECONDS = 5
_CROWD_REACH_SECONDS = 5


def is_play(shot: Shot) -> bool:
    return shot.camera == Camera.WIDE and not shot.replay


def replayed_shots(
    replays: Sequence[range], shots: Sequence[Shot], signs: Sequence[Signs], crowd: Floats
) -> list[int | None]:
    """For each replay, the index of the live shot whose end it shows, if that is in the video."""
    origins: dict[int, int | None] = {i: i for i, shot in enumerate(shots) if not shot.replay}
    for replay in replays:
        repeated = (
            origins.get(bisect_right(shots, repeat.original.middle, key=lambda s: s.start) - 1)
            for index in replay
            if (repeat := signs[index].repeat)
        )
        origin = next((index for index in repeated if index is not None), None)
        if origin is None:
            origin = _likeliest_origin(replay, shots, signs, crowd)
        origins |= dict.fromkeys(replay, origin)
    return [origins[replay.start] for replay in replays]


def _likeliest_origin(
    replay: range, shots: Sequence[Shot], signs: Sequence[Signs], crowd: Floats
) -> int | None:
    """Another camera's view cannot be matched by its pixels, so go by how directors work."""
    began = shots[replay.start].start
    live: list[int] = []
    candidates: list[int] = []
    for index in reversed(range(replay.start)):
        shot = shots[index]
        if began - shot.end > _LONGEST_WAIT_SECONDS or (shot.replay and candidates):
            break
        if shot.duration < SHORTEST_ACTION_SECONDS:
            continue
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
        length = min(shots[index].duration / _AMPLE_ACTION_SECONDS, 1)
        return 2 * (roar - already) + cheering_began + 2 * length - (began - end) / 30

    return max(candidates, key=likelihood) if candidates else live[-1] if live else None
