"""What a perfect analysis of a drawn match would find."""

from itertools import groupby

from touchline.demo.board import Board
from touchline.demo.cast import CLUBS
from touchline.demo.scoreboard import score_on_air
from touchline.demo.script import FRAME_RATE, Incident, Script, Take
from touchline.timeline import Event, Replay, Score, Shot, Span, Timeline, Transition

_BUILD_UP_SECONDS = 8.0


def truth_of(script: Script, board: Board) -> Timeline:
    def transitions(kind: Transition) -> tuple[Span, ...]:
        ways_in = (take.way_in for take in script.takes if take.entered_by is kind)
        return tuple(Span(*_seconds(frames.start, frames.stop)) for frames in ways_in)

    scores = _scores(script, board)
    teams = tuple(club.name if board.full_names else club.code for club in CLUBS)
    runs = groupby(script.takes, lambda take: take.is_replay)
    return Timeline(
        duration=script.frames / FRAME_RATE,
        frame_rate=FRAME_RATE,
        shots=tuple(map(_shot, script.takes)),
        wipes=transitions(Transition.WIPE),
        dissolves=transitions(Transition.DISSOLVE),
        replays=tuple(_replay(list(angles)) for is_replay, angles in runs if is_replay),
        events=tuple(_event(incident, teams) for incident in script.incidents),
        teams=teams if scores else (),
        periods=script.periods if scores else (),
        scores=scores,
    )


def _scores(script: Script, board: Board) -> tuple[Score, ...]:
    seen = [
        (score, frame)
        for take in script.takes
        for frame in range(take.start, take.end)
        if (score := score_on_air(board, script, take, frame))
    ]
    runs = [(score, [frame for _, frame in run]) for score, run in groupby(seen, lambda s: s[0])]
    return tuple(Score(*_seconds(frames[0], frames[-1] + 1), *score) for score, frames in runs)


def _shot(take: Take) -> Shot:
    return Shot(
        *_seconds(take.start, take.end),
        take.camera,
        replay=take.is_replay,
        entered_by=take.entered_by,
        slow_motion=take.is_replay,
    )


def _replay(angles: list[Take]) -> Replay:
    first, last = angles[0], angles[-1]
    action = Span(*_seconds(first.moment(first.start), last.moment(last.end)))
    return Replay(*_seconds(first.start, last.end), action)


def _event(incident: Incident, teams: tuple[str, ...]) -> Event:
    action = Span(incident.time - _BUILD_UP_SECONDS, incident.time + 1)
    return Event(
        incident.time, incident.outcome, incident.weight, action, team=teams[incident.team]
    )


def _seconds(start: int, end: int) -> tuple[float, float]:
    return start / FRAME_RATE, end / FRAME_RATE
