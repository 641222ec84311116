"""The words that people use for events."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from touchline.interchange.faults import fault, listed, quoted
from touchline.timeline import Kind

# Unicode does not take these for a plain letter with an accent.
_OWN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "\u0131": "i"}
)

_SCORED = r"(goals?|gol|scored?s?|converted|equali[sz]er|og|o g|owngoal)"
_PENALTY = r"(pen|pens|pk|penalty|penalties|spot kick)"
_TAKEN_BACK = r"(disallow\w*|ruled out|overturn\w*|cancell?ed|annull?ed|revoked|chalked off)"
_NOT_SCORED = (
    r"(no|not|near|nearly|almost|miss\w*|saved?|attempts?|chance|opportunity|scoring|assist\w*|"
    r"expected|replay|celebration|(on|at|off|of|towards?) goal|goal (kick|line|mouth|area|keeper))"
)
_SHOT = r"(shots?|attempts?|chances?|header|effort|strike|volley|opportunity)"
_CARD = r"(cards?|caution\w*)"
_RED = r"(red|rc|2yc?|(2nd|second) (yellow|booking)|sent off|sending off|dismissal)"
_MISSED = r"(off target|wide|miss|missed|over|post|bar|crossbar|woodwork)"

# Each rule is the phrases that must all be there, those that must not, and what they mean.
# The first that fits decides, so the exceptions stand above the plain words.
_RULES: tuple[tuple[tuple[str, ...], str, tuple[Kind, ...]], ...] = (
    ((r"goal ?kicks?",), f"({_SHOT}|{_MISSED})", (Kind.GOAL_KICK,)),
    ((_TAKEN_BACK, f"({_PENALTY}|{_CARD}|red)"), _SCORED, (Kind.INCIDENT,)),
    ((f"(no {_PENALTY}|no {_CARD}|appeal|shout|claim)",), _SCORED, (Kind.INCIDENT,)),
    ((f"({_TAKEN_BACK}|offside goal|goal offside)",), "", (Kind.DISALLOWED_GOAL,)),
    (("(no goal|goal not given)",), f"({_SHOT}|{_PENALTY})", (Kind.DISALLOWED_GOAL,)),
    ((_SCORED, _PENALTY), f"({_NOT_SCORED}|area|box|^var)", (Kind.PENALTY, Kind.GOAL)),
    ((_SCORED,), f"({_NOT_SCORED}|{_CARD}|^var)", (Kind.GOAL,)),
    ((_RED,), "", (Kind.RED_CARD,)),
    ((r"(yellow|yc|book(ed|ings?)|caution\w*)",), "", (Kind.YELLOW_CARD,)),
    ((_CARD,), "", (Kind.CARD,)),
    ((_PENALTY,), "(area|box|^var)", (Kind.PENALTY,)),
    ((_MISSED,), "(cross|pass|tackle|kick|game|match|half)", (Kind.SHOT_OFF_TARGET,)),
    (("(on target|(shots?|attempts?) on goal|saves?|saved|sot)",), "", (Kind.SHOT_ON_TARGET,)),
    ((_SHOT,), "", (Kind.SHOT,)),
    (("(fouls?|hand ?ball)",), "", (Kind.FOUL,)),
    (("off ?sides?",), "", (Kind.OFFSIDE,)),
    (("corners?",), "", (Kind.CORNER,)),
    (("indirect",), "", (Kind.INDIRECT_FREE_KICK,)),
    (("(free ?kicks?|fk)",), "", (Kind.FREE_KICK,)),
    ((r"(subs?|subst|subbed|substitut\w+)",), "", (Kind.SUBSTITUTION,)),
    (("(kick ?offs?|ko)",), "", (Kind.KICK_OFF,)),
    (("throw( ?ins?)?",), "", (Kind.THROW_IN,)),
    (("(ball out|out of play)",), "", (Kind.BALL_OUT,)),
    (("(incidents?|highlight|var|review|injury|injured)",), "injury time", (Kind.INCIDENT,)),
    ((r"(pass|passes|cross|tackle|assist|clearance|interception|dribble|duel|\w+ time)",), "", ()),
)
_AFTERTHOUGHT = re.compile(r" (after|following|assist(ed)?) .*")
_OWN = re.compile(r"\b(own ?goals?|own|og|o g|conceded|against$)\b")


def unaccented(text: str) -> str:
    """In lower case, as it is typed on an English keyboard."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_OWN_LETTERS)
    return "".join(c for c in letters if not unicodedata.combining(c))


def plain(text: str) -> str:
    """Lower-case words with no accents or punctuation."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    return " ".join(re.findall(r"[^\W_]+", unaccented(spaced)))


@lru_cache(maxsize=1024)
def kinds_of(text: str) -> tuple[Kind, ...] | None:
    """Two for a scored penalty, none for mere play such as a pass, and None if unknown."""
    words = _AFTERTHOUGHT.sub("", plain(text))

    def has(phrase: str) -> bool:
        return bool(phrase and re.search(rf"\b{phrase}\b", words))

    fitting = (
        kinds for needed, barred, kinds in _RULES if all(map(has, needed)) and not has(barred)
    )
    return next(fitting, None)


def counts_against(text: str) -> bool:
    """Whether a goal so described is for the other team than the one named with it."""
    return bool(_OWN.search(plain(text)))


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
