"""Tells what each file of a feed is, from its content."""

import json
import re
from dataclasses import dataclass
from typing import Any
from xml.parsers import expat

from touchline.interchange.faults import fault

_DEEPEST = 64
_MOST_NODES = 2_000_000
_JSON_OPENING = re.compile(r'\{|\[\s*([\[{\]"\d]|$)')
_NOT_TEXT = {b"PK\x03\x04": "a workbook or an archive", b"\x1f\x8b": "compressed", b"%PDF": "a PDF"}

SHEET, SOCCERNET = "sheet", "SoccerNet"

# Each kind of XML, by its root and an element that it holds.
_XML = {
    ("Games", "Game"): "Opta F24",
    ("SoccerFeed", "MatchData"): "Opta F7",
    ("matchEvents", "matchInfo"): "Stats Perform MA3",
    ("match", "matchInfo"): "Stats Perform MA1",
    ("PutDataRequest", "Event"): "Sportec events",
    ("PutDataRequest", "MatchInformation"): "Sportec match information",
    ("main", "Metadata"): "Metrica metadata",
}
# Each kind of JSON, by a path that it holds. 0 is a list's first item.
_JSON: dict[tuple[str | int, ...], str] = {
    ("annotations",): SOCCERNET,
    (0, "possession_team"): "StatsBomb events",
    (0, "lineup"): "StatsBomb line-ups",
    ("liveData", "event"): "Stats Perform MA3",
    ("liveData", "lineUp"): "Stats Perform MA1",
    ("events", 0, "matchPeriod"): "Wyscout events",
    ("incidences",): "Datafactory events",
    ("data", 0, "subtypes"): "Metrica events",
    (0, "actionType"): "Impect events",
    ("squadHome",): "Impect line-ups",
    (0, "commonname"): "Impect players",
    (0, "countryId"): "Impect squads",
}


@dataclass(frozen=True)
class Document:
    name: str
    kind: str
    content: bytes
    parsed: Any = None
    """If it is JSON."""


def identify(name: str, content: bytes) -> Document:
    for magic, what in _NOT_TEXT.items():
        if content.startswith(magic):
            raise fault(f"{name} is {what}; give the feed as CSV, JSON or XML")
    if not content.strip():
        raise fault(f"{name} is empty; give a file that lists the match's events")
    opening = content[:4096].decode("utf-8-sig", "ignore").lstrip()
    if opening.startswith("<"):
        return Document(name, _xml_kind(name, content), content)
    if _JSON_OPENING.match(opening):
        parsed = _parsed_json(name, content)
        kind = next((kind for path, kind in _JSON.items() if _holds(parsed, path)), None)
        return Document(name, kind or _unknown(name, "JSON"), content, parsed)
    return Document(name, SHEET, content)


def _parsed_json(name: str, content: bytes) -> Any:
    if sum(map(content.count, (b"{", b"["))) > _MOST_NODES:
        raise fault(f"{name} holds more than a match's events; give those of one match")
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise fault(f"{name}, {where}: this is not valid JSON; export the feed again") from None
    except RecursionError:
        raise fault(f"{name} is nested too deeply to be a feed; export it again") from None
    except ValueError:
        raise fault(f"{name} is not JSON in UTF-8; export the feed again") from None


def _holds(value: Any, path: tuple[str | int, ...]) -> bool:
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return False
    return True


def _xml_kind(name: str, content: bytes) -> str:
    """Reads it all, so that nothing with a DTD, and so no entity, reaches another parser."""
    tags: dict[str, None] = {}
    depth = nodes = 0

    def enter(tag: str, _: object) -> None:
        nonlocal depth, nodes
        depth, nodes = depth + 1, nodes + 1
        if depth > _DEEPEST or nodes > _MOST_NODES:
            raise fault(f"{name} is too deep or too long to be a feed; give one match's events")
        tags.setdefault(tag.rpartition(":")[2])

    def leave(_: str) -> None:
        nonlocal depth
        depth -= 1

    def refuse(*_: object) -> None:
        raise fault(f"{name} has a DOCTYPE, which a feed may not; remove it")

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = enter, leave
    parser.StartDoctypeDeclHandler = refuse
    try:
        parser.Parse(content, True)
    except (expat.ExpatError, LookupError, ValueError):
        where = f"{name}, line {parser.CurrentLineNumber}"
        raise fault(f"{where}: this is not valid XML; export the feed again") from None
    if "ALL_INSTANCES" in tags:
        raise fault(
            f"{name} is a Sportscode timeline, timed on its own video and not on the match "
            "clock; give a CSV with the match time of each event"
        )
    root = next(iter(tags))
    kinds = (kind for (top, held), kind in _XML.items() if top == root and held in tags)
    return next(kinds, None) or _unknown(name, "XML")


def _unknown(name: str, syntax: str) -> str:
    raise fault(
        f"{name} is {syntax} of no known feed; give SoccerNet labels, a CSV, or events from "
        "StatsBomb, Opta, Stats Perform, Wyscout, Sportec, Datafactory, Metrica or Impect"
    )
