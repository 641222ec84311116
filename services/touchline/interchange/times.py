"""Times as people type them: in a video, on the match clock, and of kick-offs."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from touchline.interchange.faults import fault, quoted
from touchline.timeline import PERIOD_MINUTES, KickOff, MatchTime

LONGEST_PERIOD_SECONDS = 75 * 60
MINUTE = 60

_DIGITS = r"\d{1,7}(?::[0-5]\d){0,2}(?:[.,]\d{1,9})?"
_SECONDS = re.compile(rf"([-+]?)({_DIGITS})s?")
_MINUTE_MARK = r"(?:'|(?:st|nd|rd|th)?(?:min(?:ute)?s?\.?)?|m|\.|\.0+)"
_MINUTES = re.compile(rf"(\d{{1,3}}){_MINUTE_MARK}(?:\(?\+(\d{{1,2}}){_MINUTE_MARK}\)?)?")
_ADDED_CLOCK = re.compile(r"(\d{2,3})(?::00|')?\(?\+(\d{1,2}:.*?)\)?")
_MINUTES_AND_SECONDS = re.compile(r"""(\d{1,3})(?:'|m|min)([0-5]?\d)(?:''|"|s|sec)?""")
_KICK_OFF = re.compile(r"(?:(\d{1,3})=)?(?:(\d{1,3})/)?(.*)")
_MARKS = str.maketrans("\u2019\u2018\u2032\u00b4`\u2033\u201d\u2212\u2013", "'''''\"\"--")
_ENDED_BY = {int(minutes.end): period for period, minutes in PERIOD_MINUTES.items()}


@dataclass(frozen=True)
class Reading:
    """A time on the match clock, before it is known which period it is in."""

    seconds: float
    doubt: float
    added_to: int | None = None
    """The period, when it is written as added time."""

    def within(self, period: int) -> MatchTime:
        return MatchTime(period, max(self.seconds - PERIOD_MINUTES[period].start * MINUTE, 0))

    @property
    def period(self) -> int:
        """The period that has this time in its regular minutes, or else the last."""
        begun = (n for n, span in PERIOD_MINUTES.items() if span.start * MINUTE <= self.seconds)
        return self.added_to or max(begun)


def parse_seconds(text: str) -> float:
    """A time in a video: `754`, `754.5`, `12:34`, `1:02:03.5` or `-0:20`."""
    found = _SECONDS.fullmatch(_compact(text))
    if not found:
        raise fault(f"{quoted(text)} is not a time in the video; write 754, 12:34 or 1:02:03.5")
    fields = reversed(found[2].replace(",", ".").split(":"))
    seconds = sum(float(field) * MINUTE**place for place, field in enumerate(fields))
    return float(-seconds if found[1] == "-" else seconds)


def parse_minute(text: str) -> MatchTime:
    """The start of a match minute: `67'` is 66:00, and `45+2` is 46:00 of the first half."""
    reading = _minute(_compact(text))
    time = reading and reading.within(reading.period)
    if not time or time.seconds > LONGEST_PERIOD_SECONDS:
        raise fault(f"{quoted(text)} is not a match minute; write 67' or 45+2")
    return time


def parse_reading(text: str) -> Reading:
    """A minute, or the clock to the second: `47:13`, `1:07:13`, `47'13"` or `45+2:13`."""
    compact = _compact(text)
    if reading := _minute(compact):
        return reading
    if found := _MINUTES_AND_SECONDS.fullmatch(compact):
        return Reading(int(found[1]) * MINUTE + int(found[2]), 1)
    added = _ADDED_CLOCK.fullmatch(compact)
    regular, rest = (int(added[1]), added[2]) if added else (0, compact)
    if ":" in rest and re.fullmatch(_DIGITS, rest) and (not added or regular in _ENDED_BY):
        return Reading(regular * MINUTE + parse_seconds(rest), 1, _ENDED_BY.get(regular))
    raise fault(f"{quoted(text)} is not a match time; write 67', 45+2 or 47:13")


def parse_kick_offs(texts: Sequence[str], parts: int) -> list[KickOff]:
    """Each text is `[PERIOD=][PART/]TIME`, and a part counts from 1."""
    fields = [found.groups() for text in texts if (found := _KICK_OFF.match(_compact(text)))]
    one_each = len(fields) == parts and not any(part for _, part, _ in fields)
    kick_offs: list[KickOff] = []
    for index, (period, part, time) in enumerate(fields):
        if not part and not one_each and parts > 1:
            raise fault(
                f"The kick-off {quoted(texts[index])} could be in any of the {parts} videos; "
                f"write PART/TIME, as in 1/{time}, or give one kick-off for each video"
            )
        number = int(period) if period else kick_offs[-1].period + 1 if kick_offs else 1
        video = int(part) - 1 if part else index if one_each else 0
        kick_offs.append(KickOff(number, video, parse_seconds(time)))
    return kick_offs


def _minute(compact: str) -> Reading | None:
    found = _MINUTES.fullmatch(compact)
    if not found:
        return None
    minute, added = int(found[1]), int(found[2] or 0)
    if found[2] and minute not in _ENDED_BY:
        return None
    period = _ENDED_BY[minute] if found[2] else None
    return Reading(max(minute + added - 1, 0) * MINUTE, MINUTE, period)


def _compact(text: str) -> str:
    """Without spaces, and with the apostrophes and dashes that word processors replace."""
    plain = unicodedata.normalize("NFKC", text.translate(_MARKS)).lower()
    return re.sub(r"(?<=\d)\s+(?=\d)", "_", plain).translate({32: None, 9: None, 10: None})
