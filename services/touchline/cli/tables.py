"""Text for a terminal."""

from collections.abc import Callable, Iterable
from typing import Any
from unicodedata import category

import click

Columns = dict[str, Callable[[Any], object]]


def printable(text: str) -> str:
    """Names come from users, and a control character in one would drive the terminal."""
    return "".join(
        ascii(character)[1:-1] if category(character) in ("Cc", "Cs") else character
        for character in text
    )


def print_table(columns: Columns, rows: Iterable[Any]) -> None:
    """A column that is empty in every row is left out."""
    listed = list(rows)
    cells = {
        title: [printable(str(cell(row))) for row in listed] for title, cell in columns.items()
    }
    shown = [[title, *column] for title, column in cells.items() if any(column)]
    widths = [max(map(len, column)) for column in shown]
    for number, line in enumerate(zip(*shown, strict=True)):
        text = "  ".join(map(str.ljust, line, widths)).rstrip()
        click.secho(text, bold=number == 0 or None)


def timecode(seconds: float) -> str:
    minutes, hundredths = divmod(round(abs(seconds) * 100), 6000)
    return f"{'-' * (seconds < 0)}{minutes:02}:{hundredths / 100:05.2f}"


def time_range(span: Any) -> str:
    return f"{timecode(span.start)} to {timecode(span.end)}"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


SPAN: Columns = {"Start": lambda span: timecode(span.start), "End": lambda span: timecode(span.end)}
