"""Which shots show the game being played, as against the reaction to it."""

from collections.abc import Sequence

from touchline.analysis.arrays import Floats
from touchline.analysis.curves import during, peak
from touchline.analysis.replays import Signs
from touchline.timeline import GLIMPSE_SECONDS, Camera, Shot, Span

SHORTEST_ACTION_SECONDS = 2
SUSTAINED_SECONDS = 10

_REACTION_SECONDS = 25  # play seldom restarts sooner than this after a goal
_SETTLING_SECONDS = 8
_ROAR, _LOUDER = 0.3, 0.15


def mark_play(shots: Sequence[Shot], signs: Sequence[Signs], crowd: Floats) -> list[bool]:
    """Mostly the live wide shots, less views of the ground in a celebration, plus set pieces."""
    play: list[bool] = []
    last: Shot | None = None
    for index, shot in enumerate(shots):
        waited = shot.start - last.end if last else float("inf")
        earlier_roar = closing_roar(last, crowd) if last else 0.0
        louder = closing_roar(shot, crowd) > earlier_roar + _LOUDER
        if shot.replay or shot.duration < SHORTEST_ACTION_SECONDS:
            play.append(False)
        elif shot.camera == Camera.WIDE:
            glimpse = SUSTAINED_SECONDS if earlier_roar >= _ROAR else GLIMPSE_SECONDS
            play.append(shot.duration >= glimpse or waited > _REACTION_SECONDS or louder)
        elif shot.camera == Camera.MEDIUM and signs[index].celebration < 0.5:
            rose = louder and waited > _SETTLING_SECONDS and _rise_in(shot, crowd) >= _ROAR
            play.append(rose or (waited > _REACTION_SECONDS and _sets_off_cheering(index, signs)))
        else:
            play.append(False)
        if play[-1] and (last is None or shot.duration >= GLIMPSE_SECONDS or louder):
            last = shot
    return play


def closing_roar(shot: Shot, crowd: Floats) -> float:
    """The crowd's peak as `shot` gave way to the next."""
    return peak(crowd, Span(max(shot.start, shot.end - 6), shot.end + 4))


def _rise_in(shot: Shot, crowd: Floats) -> float:
    heard = during(crowd, Span(shot.start, shot.end + 2))
    return float(heard.max() - heard[0]) if len(heard) else 0.0


def _sets_off_cheering(index: int, signs: Sequence[Signs]) -> bool:
    before, after = signs[max(index - 3, 0) : index], signs[index + 1 : index + 3]
    return all(s.celebration < 0.5 for s in before) and any(s.celebration > 0.5 for s in after)
