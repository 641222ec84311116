"""The two teams of a typed feed, whose names may be spelt several ways."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

from touchline.interchange.faults import fault, listed, quoted
from touchline.interchange.feeds.table import Row
from touchline.interchange.names import stands_for
from touchline.interchange.words import plain
from touchline.timeline import SIDES

_SIDE = re.compile(r"(h|a|home|away)( team| side)?")
_NEITHER = ("", "n a", "na", "none", "null", "nan", "both", "not applicable", "unknown")
_MOST_SPELLINGS = 50


class Sides:
    def __init__(self, name: str, title: str, rows: Sequence[Row]) -> None:
        named = [row for row in rows if plain(row.team) not in _NEITHER]
        uses = Counter(plain(row.team) for row in named if not _SIDE.fullmatch(plain(row.team)))
        first_rows = {plain(row.team): row for row in reversed(named)}
        names: dict[str, str] = {}
        self._spellings: dict[str, str] = {}
        # Two names are the two teams, however alike. Of more, the longest are the full ones.
        for key in sorted(uses, key=lambda key: (-len(key), -uses[key])):
            same = _meant(key, list(names)) if 2 < len(uses) <= _MOST_SPELLINGS else None
            if same is None:
                names[key] = first_rows[key].team
            self._spellings[key] = same or key
        if len(names) > len(SIDES):
            *others, odd = sorted(names, key=lambda key: (-uses[key], first_rows[key].number))[:3]
            raise fault(
                f"{name}, {first_rows[odd].place}: {quoted(names[odd])} is a third team, beside "
                f"{listed([quoted(names[key]) for key in others])}; give the events of one match"
            )
        commonest = {self._spellings[key]: key for key, _ in uses.most_common()[::-1]}
        self._names = {key: first_rows[commonest[key]].team for key in names}
        in_title = sorted((plain(title).find(key), shown) for key, shown in self._names.items())
        ordered = len(in_title) == len(SIDES) and in_title[0][0] >= 0
        self.teams = tuple(shown for _, shown in in_title) if ordered else ()
        """Home and away, if a title names both."""

    def of(self, row: Row, against: bool) -> str:
        """The row's team, or its opponent. Empty if unknown."""
        key = plain(row.team)
        if _SIDE.fullmatch(key):
            return SIDES[key.startswith("a") != against]
        if key not in self._spellings:
            return ""
        own = self._spellings[key]
        return next((name for key, name in self._names.items() if (key != own) == against), "")


def _meant(spelling: str, names: Sequence[str]) -> str | None:
    """The one name that this abbreviates or misspells."""
    short_for = [name for name in names if stands_for(spelling, name) == 2]
    if len(short_for) == 1:
        return short_for[0]
    return next(iter(get_close_matches(spelling, names, n=1, cutoff=0.88)), None)
