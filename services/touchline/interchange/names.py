"""Whether a scoreboard's code, or a typist's short form, can be a team's name."""

import re

from touchline.interchange.words import plain

_CLUB_LETTERS = re.compile(r"^(?:afc|ssc|vf[bl]|[acfrs][cfsv])|(?:fc|cf|sc)$")
# Codes that are not made from the team's name in English.
_OTHER_NAMES = {
    "bmg": "gladbach",
    "bvb": "dortmund",
    "civ": "ivory",
    "esp": "spain",
    "isl": "iceland",
    "ksa": "saudi",
    "mar": "morocco",
    "ned": "holland",
    "rsa": "south africa",
    "sge": "frankfurt",
    "sui": "switzerland",
}


def stands_for(code: str, name: str) -> int:
    """2 if it is spelt from the name, as MUN and PSG are; 1 if it may be, as FCB; else 0."""
    letters, words = plain(code).replace(" ", ""), plain(name)
    if not letters:
        return 0
    if _spelt_from(letters, words) or _OTHER_NAMES.get(letters, "?") in words:
        return 2
    rest = re.sub(r"\d", "", _CLUB_LETTERS.sub("", letters))
    initials = {word[0] for word in words.split()}
    return int(_spelt_from(rest, words) or (len(letters) == 2 and letters[1] in initials))


def _spelt_from(letters: str, words: str) -> bool:
    """In order, from the start of a word."""
    start = f" {words}".find(f" {letters[:1]}")
    remaining = iter(words[start:])
    return bool(letters) and start >= 0 and all(letter in remaining for letter in letters)
