"""Picks a typed feed's events out from its headings and totals, and reads their times."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

from touchline.interchange.faults import fault, located, quoted
from touchline.interchange.feeds.halves import Typed
from touchline.interchange.feeds.table import Row
from touchline.interchange.times import MINUTE, Reading, parse_reading
from touchline.interchange.words import kinds_of, plain

_SHOOT_OUT = 5
_PERIODS = {
    1: r"(half |period )?(1|1 0|1st|first|1 ?[ht]|[hp] ?1|fh)( half| period)?",
    2: r"(half |period )?(2|2 0|2nd|second|2 ?[ht]|[hp] ?2|sh)( half| period)?",
    3: r"3|3 0|p3|e ?t? ?1|1 ?et?|et|(1st |first )?(half )?(of )?extra time( 1| first half)?",
    4: r"4|4 0|p4|e ?t? ?2|2 ?et?|(2nd|second) (half )?(of )?extra time|extra time (2|second half)",
    _SHOOT_OUT: r"5|p|pso|pens|penalties|(penalty )?shoot ?out",
}
_HALF_TIME = re.compile(r"(ht|half ?time|end of (the )?(1st|first) half)\b")
_WHISTLE = re.compile(
    r"[fh]t|(full|half) ?time|.*whistle|(match )?(end|start)s?( .*)?|"
    r".*(1st|2nd|first|second) half.*"
)
_TOTAL = re.compile(r"(grand |sub ?)?(totals?|sum|count|average|final score)\b.*")
_WITH_HALF = re.compile(r"([1-4])\s*(?:[-\u2013]|H\b|H\s*-)\s*(\d.*)", re.IGNORECASE)
_THREE_FIELDS = re.compile(r"(\d+):(\d\d):(\d\d)")


def event_rows(name: str, rows: Sequence[Row]) -> Iterator[tuple[Row, Typed | None]]:
    """With their times; none for a kick in a shoot-out. Headings and totals are passed over."""
    if rows and not re.search(r"\d", "".join(rows[0].cells)) and len(rows[0].cells) > 1:
        rows = rows if kinds_of(rows[0].event) else rows[1:]  # units, or a second header
    section, after_break = None, False
    by_second = any(row.second for row in rows)
    filled_down = bool(rows and rows[0].half)  # a merged cell is saved in its first row only
    for row in _unpadded(rows):
        if heading := _heading(row):
            section = heading
        elif _is_event(row):
            with located(name, row.place):
                half = _half(row.half) if row.half else section
                typed = (
                    None if half == _SHOOT_OUT or _is_kick(row) else _typed(row, half, by_second)
                )
            section = half if filled_down else section
            yield row, typed and replace(typed, after_break=after_break)
            after_break = False
        elif _HALF_TIME.match(plain(row.event or row.cells[0])):
            after_break = True


def _heading(row: Row) -> int | None:
    """The period that a row such as `Second half` opens."""
    words = plain(row.cells[0])
    if len(row.cells) == 1 and not words.isdigit():
        return _period(words)
    return None


def _is_kick(row: Row) -> bool:
    untimed = row.time.isalpha() and _period(plain(row.time)) == _SHOOT_OUT
    return untimed or "shootout" in plain(f"{row.event} {row.detail}").replace(" ", "")


def _is_event(row: Row) -> bool:
    first, event = plain(row.cells[0]), plain(row.event)
    remark = re.match(r"#[ a-z]", row.cells[0]) or any(map(_TOTAL.fullmatch, (first, event)))
    alone = len(row.cells) == 1 and not re.match(r"\d+( \d+)*$", first) and not kinds_of(row.event)
    return not (remark or alone or (_WHISTLE.fullmatch(event) and not kinds_of(row.event)))


def _typed(row: Row, half: int | None, by_second: bool) -> Typed:
    if not row.event:
        raise fault(f"{quoted(' '.join(row.cells))} has no event; write one, such as goal")
    text = row.time
    if with_half := _WITH_HALF.fullmatch(text):
        half, text = int(with_half[1]), with_half[2]
    if (by_second and row.minute.isdigit()) or (row.second and (row.minute or not text)):
        text, reading = ":".join(filter(None, (row.minute, row.second))), _to_the_second(row)
    elif not text:
        raise fault(f"the {quoted(row.event)} has no time; write 67', 45+2 or 47:13")
    elif _HALF_TIME.fullmatch(plain(text)):
        reading, half = Reading(45 * MINUTE, MINUTE, added_to=2), 2
    else:
        added = re.search("[1-9]", row.added) and f"+{row.added.lstrip('+')}"
        reading = parse_reading(f"{text}{added or ''}")
    return Typed(row.place, text, reading, half, from_zero=bool(with_half))


def _to_the_second(row: Row) -> Reading:
    """Beside a second, the minute is as the clock shows it: 3 and 7 is 3:07, in the 4th minute."""
    try:
        seconds = float(unicodedata.normalize("NFKC", row.second or "0").replace(",", "."))
    except ValueError:
        seconds = -1
    if not 0 <= seconds < (MINUTE if row.minute else math.inf):
        raise fault(f"{quoted(row.second)} is not a second of the clock; write 0 to 59")
    minute = parse_reading(row.minute or "0")
    if minute.doubt < MINUTE:
        raise fault(f"{quoted(row.minute)} is not a minute; write a whole number beside the second")
    whole = minute.seconds + MINUTE * bool(re.search("[1-9]", row.minute))
    return Reading(whole + seconds, 1 if row.second else MINUTE, minute.added_to)


def _period(words: str) -> int | None:
    return next((n for n, pattern in _PERIODS.items() if re.fullmatch(pattern, words)), None)


def _half(text: str) -> int:
    if period := _period(plain(text)):
        return period
    raise fault(f"{quoted(text)} is not a half; write 1 or 2, or 3 or 4 for extra time")


def _unpadded(rows: Sequence[Row]) -> Sequence[Row]:
    """A spreadsheet takes 47:13 for hours and minutes, and saves it as 47:13:00."""
    long = [found for row in rows if (found := _THREE_FIELDS.fullmatch(row.time))]
    if all(found[3] == "00" for found in long) and any(int(found[1]) > 2 for found in long):
        return [replace(row, time=_THREE_FIELDS.sub(r"\1:\2", row.time)) for row in rows]
    return rows
