"""The words that people use for events."""

import re
import unicodedata
from collections.abc import Sequence

from touchline.interchange.faults import fault, listed, quoted
from touchline.timeline import Kind


def plain(text: str) -> str:
    """Lower-case words with no accents or punctuation."""
    letters = unicodedata.normalize("NFKD", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", bare.casefold()))


def kinds_of(text: str) -> tuple[Kind, ...] | None:
    return next(((kind,) for kind in Kind if plain(kind) == plain(text)), None)


def parse_kind(text: str) -> Kind:
    """The one kind that a request names."""
    kinds = kinds_of(text)
    if not kinds or len(kinds) > 1:
        raise fault(f"{quoted(text)} is not a kind of event; choose from {', '.join(Kind)}")
    return kinds[0]


def unknown_words(name: str, words: Sequence[str], fate: str) -> tuple[str, ...]:
    """The warning for them, if there are any."""
    named = listed([quoted(word) for word in dict.fromkeys(words)])
    return (f"{name} has events of no known kind, {fate}: {named}.",) if words else ()
