"""Traces a replay back to the live action that it repeats."""

from collections.abc import Sequence

from touchline.analysis.curves import peak
from touchline.analysis.play import (
    SHORTEST_ACTION_SECONDS,
    SUSTAINED_SECONDS,
    closing_roar,
)
from touchline.analysis.reading import Reading
from touchline.timeline import GLIMPSE_SECONDS, Camera, Shot, Span, shot_index_at

_LONGEST_WAIT_SECONDS = 90


def replayed_shots(replays: Sequence[range], reading: Reading) -> list[int | None]:
    """For each replay, the index of the live shot whose end it shows, if that is in the video."""
    origins: dict[int, int | None] = {i: i for i, s in enumerate(reading.shots) if not s.replay}
    for replay in replays:
        repeated = (
            origins.get(shot_index_at(reading.shots, repeat.original.middle))
            for index in replay
            if (repeat := reading.signs[index].repeat)
        )
        origin = next((index for index in repeated if index is not None), None)
        if origin is None:
            origin = _likeliest_origin(replay.start, reading)
        origins |= dict.fromkeys(replay, origin)
    return [origins[replay.start] for replay in replays]


def _could_hold_action(shot: Shot) -> bool:
    close = shot.camera in (Camera.MEDIUM, Camera.CLOSE_UP)
    return close and not shot.replay and shot.duration >= SHORTEST_ACTION_SECONDS


def _likeliest_origin(replay: int, reading: Reading) -> int | None:
    """Another camera's view cannot be matched by its pixels, so go by how directors work."""
    shots, signs, began = reading.shots, reading.signs, reading.shots[replay].start
    play: list[int] = []
    earliest_close_view = None
    for index in reversed(range(replay)):
        shot = shots[index]
        if began - shot.end > _LONGEST_WAIT_SECONDS or (shot.replay and play):
            break
        if reading.play[index]:
            play.append(index)
            if shot.duration >= SUSTAINED_SECONDS:
                break
        elif _could_hold_action(shot):
            earliest_close_view = index

    def likelihood(index: int) -> float:
        end = shots[index].end
        roar = closing_roar(shots[index], reading.crowd)
        already = peak(reading.crowd, Span(end - 15, end - 10))
        cheering_began = signs[index + 1].celebration - signs[max(index - 1, 0)].celebration
        length = min(shots[index].duration / GLIMPSE_SECONDS, 1)
        return 2 * (roar - already) + cheering_began + 2 * length - (began - end) / 30

    return max(play, key=likelihood, default=earliest_close_view)
