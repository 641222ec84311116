"""Sorts lines of text into the kinds of word that a scoreboard has. Pure."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from touchline.analysis.board.text import Box, Line


class Sort(Enum):
    CLOCK = auto()
    NUMBER = auto()
    NAME = auto()
    HALF = auto()
    """Such as `2T` or `1st`; its text is the number alone."""
    ADDED = auto()
    """Such as `+3`."""


@dataclass(frozen=True)
class Word:
    sort: Sort
    text: str
    box: Box
    dashed: bool = False
    """Whether a dash or a colon ties this number to the next."""


_LETTER = r"[^\W\d_]"
_ALONE = rf"(?<!{_LETTER})(?:{{}})(?!{_LETTER})"
_FIGURE_LIKE = re.compile(
    _ALONE.format(r"[OoIl]|[Oo]{2}|(?<=[\d:])[OoIlSB]{1,2}(?=[\d:])|(?<=[\d:])[SB](?<=:.)")
)
_AS_FIGURES = str.maketrans("OoIlSB", "001158")
_AS_LETTERS = str.maketrans("0158", "OISB")
_CODE = rf"(?<!\w)[A-Z](?:\d\d|[0158][A-Z])(?!{_LETTER})"  # S04, or USA misread as U5A
_NEXT_WORD = rf"(?:\. ?|[ '&-])(?!(?i:vs?|agg)\b|{_CODE}){_LETTER}+"
_WORD = re.compile(
    "|".join(
        [
            r"[(\[]\s?\d+\D{0,3}\d*\s?[)\]]",  # the score over two legs, such as (4-1)
            r"(?i:agg|glob)\w*\W*\d+\W*\d+",  # or AGG 4-1
            r"(?P<CLOCK>(?:1[0-3]\d|\d\d?) ?[:.'] ?[0-5]\d(?!\d)|^\d\d[ \d]?[0-5]\d$)",
            r"(?P<ADDED>\+ ?\d\d?)(?![\d:])",
            rf"(?P<HALF>[12])(?:[ºª°]|(?i:st|nd|t|h)(?!{_LETTER})(?: ?(?i:half))?)",
            _ALONE.format("(?i:vs?)"),
            rf"(?P<NAME>{_CODE}|{_LETTER}+(?:{_NEXT_WORD})*(?: 0[1-9](?=\s+\d))?)",
            r"(?P<NUMBER>\d+)",
        ]
    ),
)
_DASH = re.compile(r"\s?[-–:·]\s?\d")  # noqa: RUF001


def words_in(lines: Iterable[Line]) -> list[Word]:
    return [word for line in lines for word in _words(line)]


def clock_seconds(text: str) -> int | None:
    """What a clock's own box shows. Blur loses the colon, and `+3` may follow."""
    text = text.replace(" ", "").replace("\t", "")
    found = re.fullmatch(r"[:-]?(1[0-3]\d|\d\d?)[:.'-]?([0-5]\d)(?:[:-]|\+.*)?", text)
    return 60 * int(found[1]) + int(found[2]) if found else None


def _words(line: Line) -> Iterator[Word]:
    text = _FIGURE_LIKE.sub(lambda found: found[0].translate(_AS_FIGURES), line.text)
    for found in _WORD.finditer(text):
        if found.lastgroup is None:
            continue
        sort, word = Sort[found.lastgroup], found[found.lastgroup]
        start, end = found.span()
        if sort is Sort.NUMBER:
            # Two scores may run together, or have the bar between them read as a one.
            for at in sorted({start, end - 1}) if re.fullmatch(r"\d(1?\d)?", word) else ():
                yield Word(sort, text[at], line.box_of(at, at + 1), bool(_DASH.match(text, at + 1)))
        elif sort is not Sort.NAME:
            yield Word(sort, word, line.box_of(start, end))
        elif len(word) > 1:
            name = word.translate(_AS_LETTERS) if word[-1].isalpha() else word
            yield Word(sort, name.upper(), line.box_of(start, end))
