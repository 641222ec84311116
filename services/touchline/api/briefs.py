"""What is asked of a reel: from an editor's words to the request, and from there to a `Brief`."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypedDict

from touchline.errors import InvalidArgumentError
from touchline.interchange.times import parse_kick_offs, parse_minute, parse_seconds
from touchline.interchange.words import parse_kind
from touchline.summarization.brief import Brief, Mark, Minute, Moment
from touchline.timeline import PERIOD_MINUTES, KickOff
from touchline.v1 import match_pb2, reel_pb2

Texts = str | float | Sequence[str | float]
"""One value or several, each as it is typed on the command line."""

_MINUTE = re.compile(r"['\u2019\u2032+]")
_MARK = re.compile(r"(?:\s*(\d{1,3})\s*/)?([^-/]+)(?:-([^-/]+))?")


class Wishes(TypedDict, total=False):
    length: float | None
    kick_offs: Texts
    teams: Texts
    players: Texts
    weights: Mapping[str, float]
    pins: Texts
    excludes: Texts


def reel_request(wishes: Wishes, parts: int) -> reel_pb2.CreateReelRequest:
    if unknown := wishes.keys() - Wishes.__optional_keys__:
        raise TypeError(f"A reel has no option {min(unknown)!r}.")
    request = reel_pb2.CreateReelRequest(
        length=wishes.get("length"),
        kick_offs=typed_kick_offs(wishes.get("kick_offs", ()), parts),
        teams=texts(wishes.get("teams", ())),
        players=texts(wishes.get("players", ())),
        weights=wishes.get("weights"),
        pins=map(_typed_moment, texts(wishes.get("pins", ()))),
        excludes=map(_typed_moment, texts(wishes.get("excludes", ()))),
    )
    brief_of(request)
    return request


def texts(values: Texts) -> list[str]:
    """A lone name is a sequence too, of its characters."""
    listed = [values] if isinstance(values, str | int | float) else values
    return [str(value).encode(errors="replace").decode() for value in listed]


def typed_kick_offs(typed: Texts, parts: int) -> list[match_pb2.KickOff]:
    return kick_off_messages(parse_kick_offs(texts(typed), parts))


def kick_off_messages(kick_offs: Iterable[KickOff]) -> list[match_pb2.KickOff]:
    return [match_pb2.KickOff(period=k.period, part=k.part, time=k.time) for k in kick_offs]


def kick_offs_of(messages: Sequence[match_pb2.KickOff], parts: int) -> tuple[KickOff, ...]:
    for kick_off in messages:
        known = kick_off.period in PERIOD_MINUTES and 0 <= kick_off.part < parts
        if not known or not math.isfinite(kick_off.time):
            raise InvalidArgumentError(
                f"A kick-off has period {kick_off.period}, part {kick_off.part} and time "
                f"{kick_off.time:g}; give a period from 1 to 4, a part below {parts} and a number."
            )
    if len({kick_off.period for kick_off in messages}) < len(messages):
        raise InvalidArgumentError("A period has two kick-offs; give one for each.")
    return tuple(KickOff(k.period, k.part, k.time) for k in messages)


def brief_of(request: reel_pb2.CreateReelRequest) -> Brief:
    weights = {parse_kind(kind): weight for kind, weight in request.weights.items()}
    if len(weights) < len(request.weights):
        raise InvalidArgumentError("Two weights name the same kind of event; give one for each.")
    return Brief(
        request.length if request.HasField("length") else None,
        tuple(request.teams),
        tuple(request.players),
        weights,
        tuple(map(_moment_of, request.pins)),
        tuple(map(_moment_of, request.excludes)),
    )


def _moment_of(message: reel_pb2.Moment) -> Moment:
    if message.minute:
        return Minute(parse_minute(message.minute))
    return Mark(message.part, message.start, message.end if message.HasField("end") else None)


def _typed_moment(text: str) -> reel_pb2.Moment:
    if _MINUTE.search(text):
        return reel_pb2.Moment(minute=text)
    if not (mark := _MARK.fullmatch(text)):
        raise InvalidArgumentError(
            f"{text[:80]!r} is not a moment; give a time in the video such as 12:30, "
            "12:30-12:45 or 2/12:30 for the second part, or a minute such as 67' or 45+2."
        )
    part, start, end = mark.groups()
    return reel_pb2.Moment(
        part=int(part or 1) - 1, start=parse_seconds(start), end=parse_seconds(end) if end else None
    )
