"""Reads SoccerNet's action-spotting labels, `Labels-v2.json`."""

import re
from typing import Any

from touchline.interchange.faults import check_count, fault, located, quoted
from touchline.interchange.times import LONGEST_PERIOD_SECONDS
from touchline.interchange.words import kinds_of, unknown_words
from touchline.timeline import SIDES, Feed, FeedEvent, Kind, MatchTime

_KINDS = {
    "Ball out of play": Kind.BALL_OUT,
    "Clearance": Kind.GOAL_KICK,
    "Corner": Kind.CORNER,
    "Direct free-kick": Kind.FREE_KICK,
    "Foul": Kind.FOUL,
    "Goal": Kind.GOAL,
    "Indirect free-kick": Kind.INDIRECT_FREE_KICK,
    "Kick-off": Kind.KICK_OFF,
    "Offside": Kind.OFFSIDE,
    "Penalty": Kind.PENALTY,
    "Red card": Kind.RED_CARD,
    "Shots off target": Kind.SHOT_OFF_TARGET,
    "Shots on target": Kind.SHOT_ON_TARGET,
    "Substitution": Kind.SUBSTITUTION,
    "Throw-in": Kind.THROW_IN,
    "Yellow card": Kind.YELLOW_CARD,
    "Yellow->red card": Kind.RED_CARD,
}
_LONGEST_TEXT = 100
_GAME_TIME = re.compile(r"\s*([1-4])\s*-\s*(\d{1,2}):([0-5]\d)\s*")
_FOLDER = re.compile(r" \W \d\d\W\d\d ([^/]{1,60}) \d+ \W \d+ ([^/]{1,60})/?$")


def read_soccernet(name: str, document: dict[str, Any]) -> Feed:
    annotations = document["annotations"]
    if not isinstance(annotations, list):
        raise fault(f"{name}: `annotations` must be a list of events")
    check_count(name, len(annotations))
    events, unknown = [], []
    for number, annotation in enumerate(annotations, 1):
        place = f"annotation {number}"
        with located(name, place):
            label = _label(annotation)
            time, doubt = _time(annotation)
        kinds = (_KINDS[label],) if label in _KINDS else kinds_of(label)
        if kinds is None:
            unknown.append(label)
        side = str(annotation.get("team")).strip().lower()
        team = side if side in SIDES else ""
        events += [FeedEvent(time, kind, team, doubt=doubt, place=place) for kind in kinds or ()]
    return Feed(name, tuple(events), _teams(document), unknown_words(name, unknown, "left out"))


def _label(annotation: object) -> str:
    if not isinstance(annotation, dict) or not annotation.get("label"):
        raise fault("it has no `label`; give SoccerNet's Labels-v2.json")
    if "change_type" in annotation:
        raise fault("it describes a camera, not an event; give SoccerNet's Labels-v2.json")
    return str(annotation["label"])[:_LONGEST_TEXT]


def _time(annotation: dict[str, Any]) -> tuple[MatchTime, float]:
    """The half is only in `gameTime`, which rounds `position` down to the second."""
    written = annotation.get("gameTime")
    found = _GAME_TIME.fullmatch(str(written))
    if not found:
        raise fault(f"`gameTime` is {quoted(written)}; write the half and time, as in 2 - 07:13")
    period, minutes, seconds = map(int, found.groups())
    position = annotation.get("position")
    if position in (None, ""):
        return MatchTime(period, minutes * 60 + seconds), 1
    try:
        exact = float(position) / 1000
    except (TypeError, ValueError, OverflowError):
        exact = -1
    if not 0 <= exact <= LONGEST_PERIOD_SECONDS:
        raise fault(f"`position` is {quoted(position)}; give milliseconds since the half began")
    return MatchTime(period, exact), 0


def _teams(document: dict[str, Any]) -> tuple[str, ...]:
    names = document.get("gameHomeTeam"), document.get("gameAwayTeam")
    if all(name and isinstance(name, str) for name in names):
        return tuple(str(name).strip()[:_LONGEST_TEXT] for name in names)
    found = _FOLDER.search(str(document.get("UrlLocal"))[-2 * _LONGEST_TEXT :])
    return found.groups() if found else ()
