"""Reads a typed feed: a CSV with a row for each event."""

import re
from dataclasses import replace

from touchline.interchange.faults import fault, quoted, shoot_out
from touchline.interchange.feeds.halves import timed
from touchline.interchange.feeds.rows import event_rows
from touchline.interchange.feeds.sides import Sides
from touchline.interchange.feeds.table import Row, read_table
from touchline.interchange.words import counts_against, kinds_of, plain, unknown_words
from touchline.timeline import Feed, Kind

_REFINED = (Kind.GOAL, Kind.PENALTY, Kind.SHOT, Kind.CARD, Kind.FREE_KICK, Kind.INCIDENT)
_RETRACTION = re.compile(r"(var )?(disallowed|ruled out|overturned|no goal)")
_ASIDE = re.compile(r"\s*\((pen\w*|p|o\.? ?g|own goal)\.?\)$", re.IGNORECASE)


def read_sheet(name: str, content: bytes) -> Feed:
    title, table = read_table(name, content)
    rows = list(event_rows(name, table))
    played = [(row, typed) for row, typed in rows if typed]
    sides = Sides(name, title, [row for row, _ in played])
    events, unknown = [], []
    for (row, _), event in zip(played, timed(name, [typed for _, typed in played]), strict=True):
        words, player = _words(row)
        kinds = kinds_of(words)
        if kinds is None:
            unknown.append(row)
        against = Kind.GOAL in (kinds or ()) and counts_against(words)
        event = replace(event, team=sides.of(row, against), player=player)
        events += [replace(event, kind=kind) for kind in kinds or ()] + [event] * (kinds is None)
    if unknown and len(unknown) == len(played):
        raise fault(
            f"{name}, {unknown[0].place}: {quoted(unknown[0].event)} is not a kind of event, "
            "nor is any below it; write words such as goal, shot, penalty or yellow card"
        )
    warnings = unknown_words(name, [row.event for row in unknown], "kept as incidents")
    return Feed(
        name, tuple(events), sides.teams, warnings + shoot_out(name, len(rows) - len(played))
    )


def _words(row: Row) -> tuple[str, str]:
    """All that the row says of its kind, and the player without any `(pen)` or `(og)`."""
    said, kinds = [row.event], kinds_of(row.event)
    family = kinds[-1].family if kinds else None
    if family == Kind.SHOT and kinds_of(row.detail) == (Kind.GOAL,):
        said = [row.detail]
    elif kinds is None or family in _REFINED:
        said.append(row.detail)
    if family == Kind.GOAL and _RETRACTION.match(plain(row.note)):
        said.append(row.note)
    if aside := _ASIDE.search(row.player):
        said.append("pen" if aside[1].lower() == "p" else aside[1])
    return " ".join(said), _ASIDE.sub("", row.player)
