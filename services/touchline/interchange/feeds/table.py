"""Finds the rows and columns of a typed feed, however its spreadsheet saved them."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from touchline.interchange.faults import check_count, fault, quoted
from touchline.interchange.words import plain

MAX_SHEET_BYTES = 4 * 2**20

_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 50
_LONGEST_CELL = 120
# The headings for each column. Where a file has two of them, the earlier in its list is read.
_HEADINGS = {
    "time": "match time, game time, match clock, game clock, clock, minute, minutes, min, mins, "
    "match minute, game minute, elapsed, time, event time, timestamp, time stamp, mm ss, when",
    "minute": "minute, minutes, min, mins, match minute, game minute",
    "second": "second, seconds, sec, secs",
    "added": "added, added time, stoppage, stoppage time, injury time, extra, minute extra",
    "half": "half, period, match period, period id, half number",
    "event": "event type, event, event name, type, type name, label, kind, action, incident, "
    "what, code, category, description, event description",
    "detail": "outcome, detail, details, sub type, subtype, qualifier, result, card, type",
    "note": "notes, note, comment, comments, remarks, description",
    "team": "team name, team, club, squad, side, home away",
    "player": "player name, player, scorer, name, who",
}


@dataclass(frozen=True)
class Row:
    number: int
    """Counting from 1, as a spreadsheet does."""
    cells: Sequence[str]
    time: str = ""
    minute: str = ""
    second: str = ""
    added: str = ""
    half: str = ""
    event: str = ""
    detail: str = ""
    note: str = ""
    team: str = ""
    player: str = ""

    @property
    def place(self) -> str:
        return f"row {self.number}"


def read_table(name: str, content: bytes) -> tuple[str, list[Row]]:
    """The text above the header, and the rows below it that hold anything."""
    if len(content) > MAX_SHEET_BYTES:
        raise fault(f"{name} is a CSV of over {MAX_SHEET_BYTES >> 20} MB; give one match's events")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise fault(f"{name} is not UTF-8 text at line {line}; save it as CSV UTF-8") from None
    for delimiter in _DELIMITERS:
        records = _records(name, text, delimiter)
        title: list[str] = []
        for _, header in islice(records, _MOST_TITLE_ROWS):
            columns = _columns(header)
            if "event" in columns and columns.keys() & {"time", "second"}:
                return " ".join(title)[: 10 * _LONGEST_CELL], list(
                    _rows(name, records, header, columns)
                )
            title += header
    raise fault(
        f"{name} has no header row that names a time and an event; it begins "
        f"{quoted(text.strip()[:100])}, and needs a first row such as time,event,team,player"
    )


def _records(name: str, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text.rstrip(), newline=""), delimiter=delimiter, skipinitialspace=True
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(cells):
                yield number, cells
    except csv.Error:
        raise fault(f"{name}, row {number + 1}: a cell has no end; close its quotes") from None


def _columns(header: Sequence[str]) -> dict[str, int]:
    named: dict[str, int] = {}
    for index, cell in enumerate(header[:_LONGEST_CELL]):
        named.setdefault(plain(re.split(r"[(\[]", cell[:_LONGEST_CELL])[0]), index)
    columns: dict[str, int] = {}
    for role, headings in _HEADINGS.items():
        found = [named[heading] for heading in headings.split(", ") if heading in named]
        if free := [index for index in found if index != columns.get("event")]:
            columns[role] = free[0]
    return columns


def _rows(
    name: str,
    records: Iterator[tuple[int, list[str]]],
    header: Sequence[str],
    columns: dict[str, int],
) -> Iterator[Row]:
    filled_rows = ((n, cells) for n, cells in records if "".join(cells).strip() and cells != header)
    for count, (number, cells) in enumerate(filled_rows, 1):
        check_count(name, count)
        read = {role: cells[index] for role, index in columns.items() if index < len(cells)}
        for role, cell in read.items():
            if role != "note" and "\n" in cell.strip() and re.search(f"[{_DELIMITERS}]", cell):
                raise fault(f"{name}, row {number}: {quoted(cell)} runs on; close its quotes")
        filled = [cell.strip()[:_LONGEST_CELL] for cell in cells if cell.strip()]
        tidy = {role: " ".join(cell[:_LONGEST_CELL].split()) for role, cell in read.items()}
        yield Row(number, filled, **tidy)
