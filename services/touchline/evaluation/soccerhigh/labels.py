"""The timelines that perfect analysis would give, built from SoccerNet's labels."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from touchline.analysis.direction import read_direction, shots_alone
from touchline.errors import FailedPreconditionError
from touchline.evaluation.files import read_bytes
from touchline.evaluation.soccerhigh.cameras import Ending, marks_every_cut, read_endings
from touchline.evaluation.soccerhigh.dataset import CAMERA_LABELS, EVENT_LABELS, Inputs, required
from touchline.evaluation.soccerhigh.games import FRAME_RATE, Game, Half, Trim
from touchline.evaluation.soccerhigh.offsets import TRUE_OFFSETS
from touchline.interchange.feeds import read_feed
from touchline.interchange.lineup import line_up
from touchline.media.source import Folder
from touchline.timeline import Camera, Period, Shot, Span, Timeline, Transition

_PICTURE_RATE = 25.0
_TRANSITION_SECONDS = {Transition.WIPE: 0.8, Transition.DISSOLVE: 0.4}
_SHORTEST_SHOT_SECONDS = 0.2  # anything less is one cut that was marked twice
# From the end of play to its replay: the median, and what nine in ten stay under (train split).
_REACTION_SECONDS, _LONGEST_REACTION_SECONDS = 6, 18


def label_timelines(folder: Folder, game: Game, inputs: Inputs) -> list[Timeline]:
    """One for each half, on the summary's clock."""
    endings = read_endings(required(folder, f"{game.name}/{CAMERA_LABELS}"))
    timelines = [
        _timeline(endings[half.number], half.number, _trim_of(game, half), half.frames)
        for half in game.halves
    ]
    if inputs == Inputs.CAMERAS:
        return timelines
    events = required(folder, f"{game.name}/{EVENT_LABELS}")
    return line_up(timelines, read_feed([(events.name, read_bytes(events))]))


def _trim_of(game: Game, half: Half) -> Trim:
    if half.trim is None:
        raise FailedPreconditionError(
            f"The labels of {game.name} are timed from kick-off and its summary is not; "
            f"add SoccerNet's {TRUE_OFFSETS} to its folder, which gives the offset."
        )
    return half.trim


def _timeline(endings: Sequence[Ending], number: int, trim: Trim, frames: int | None) -> Timeline:
    duration = max((frames or 0) / FRAME_RATE, trim.end)
    if not marks_every_cut(endings):
        endings = list(_with_unmarked_play(endings))
    kick_off = Ending(0, Camera.WIDE, False, Transition.CUT)
    shots = _shots([kick_off, *(e for e in endings if e.time > 0)], trim.start, duration)
    replays, events = read_direction(shots_alone(shots))
    return Timeline(
        duration=duration,
        frame_rate=_PICTURE_RATE,
        shots=tuple(shots),
        wipes=_transitions(shots, Transition.WIPE),
        dissolves=_transitions(shots, Transition.DISSOLVE),
        replays=replays,
        events=events,
        periods=(Period(trim.start, trim.end, number, trim.start),),
    )


def _with_unmarked_play(endings: Sequence[Ending]) -> Iterator[Ending]:
    """Where only replays are marked, minutes of play bear the label of the last close-up."""
    start = 0.0
    for ending in endings:
        close = ending.camera != Camera.WIDE and not ending.replay
        if close and ending.time - start > _LONGEST_REACTION_SECONDS:
            yield Ending(ending.time - _REACTION_SECONDS, Camera.WIDE, False, Transition.CUT)
        yield ending
        start = ending.time


def _shots(endings: Sequence[Ending], offset: float, duration: float) -> list[Shot]:
    """They tile the video: what has no label, at either end, is one wide shot."""
    shots, start, entered_by = [], 0.0, Transition.START
    for ending in endings:
        end = min(round(ending.time + offset, 3), duration)
        if end - start >= _SHORTEST_SHOT_SECONDS:
            shots.append(Shot(start, end, ending.camera, ending.replay, entered_by))
            start, entered_by = end, ending.left_by
    if shots and duration - start < _SHORTEST_SHOT_SECONDS:
        return [*shots[:-1], replace(shots[-1], end=duration)]
    return [*shots, Shot(start, duration, Camera.WIDE, False, entered_by)]


def _transitions(shots: Sequence[Shot], kind: Transition) -> tuple[Span, ...]:
    """The labels give only the middle of each, so it gets a typical length."""
    spans = []
    for before, shot in pairwise(shots):
        if shot.entered_by == kind:
            half = min(_TRANSITION_SECONDS[kind], before.duration, shot.duration) / 2
            spans.append(Span(round(shot.start - half, 6), round(shot.start + half, 6)))
    return tuple(spans)
