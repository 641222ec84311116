"""The likeliest moment for an event, going by the shots alone."""

from bisect import bisect_right

from touchline.timeline import CURVE_RATE, Camera, Shot, Span, Timeline, shot_index_at

_CUT_AWAY_SECONDS = 3.5  # directors leave the main camera about this long after a shot or a foul
_REACTION_SECONDS, _REPLAYS_SECONDS = 25, 90


def live_moment(timeline: Timeline, time: float) -> float:
    """For a time in a reaction or a replay, the play that it follows; else the time itself."""
    shots = timeline.shots
    index = shot_index_at(shots, time)
    if not shots or is_play(shots[index]):
        return time
    begun = bisect_right(timeline.replays, time, key=lambda replay: replay.start)
    if begun and (replay := timeline.replays[begun - 1]).holds(time) and replay.action:
        return max(replay.action.middle, replay.action.end - _CUT_AWAY_SECONDS)
    earliest = time - (_REPLAYS_SECONDS if shots[index].replay else _REACTION_SECONDS)
    while index >= 0 and shots[index].end > earliest:
        if is_play(shots[index]) and shots[index].camera == Camera.WIDE:
            return _before_cut(shots[index])
        index -= 1
    return time


def quiet_moment(timeline: Timeline, minute: Span, in_play: bool) -> float:
    """In a minute with no incident: its loudest play, its last cut away, or its longest pause."""
    first, last = (shot_index_at(timeline.shots, time) for time in (minute.start, minute.end))
    live = [s for s in timeline.shots[first : last + 1] if not s.replay and s.overlap(minute)]
    suited = [shot for shot in live if is_play(shot) == in_play] or live
    if not suited:
        return live_moment(timeline, minute.middle)
    shot = max(suited, key=minute.overlap)
    shown = Span(max(shot.start, minute.start), min(shot.end, minute.end))
    heard = timeline.crowd[int(shown.start * CURVE_RATE) : int(shown.end * CURVE_RATE)]
    if in_play and len(set(heard)) > 1:
        return shown.start + heard.index(max(heard)) / CURVE_RATE
    cut_away = in_play and shot.end < minute.end and shown.holds(_before_cut(shot))
    return _before_cut(shot) if cut_away else shown.middle


def is_play(shot: Shot) -> bool:
    return not shot.replay and shot.camera in (Camera.WIDE, Camera.MEDIUM)


def _before_cut(shot: Shot) -> float:
    return max(shot.middle, shot.end - _CUT_AWAY_SECONDS)
