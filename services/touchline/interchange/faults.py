"""The wording that every reader's errors share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from touchline.errors import InvalidArgumentError
from touchline.timeline import FeedEvent

MAX_EVENTS = 20_000

_QUOTED_CHARACTERS = 40
_LISTED = 8


def fault(sentence: str) -> InvalidArgumentError:
    return InvalidArgumentError(f"{sentence}.")


def check_count(name: str, events: int) -> None:
    if events > MAX_EVENTS:
        raise fault(f"{name} has over {MAX_EVENTS:,} events; give those of one match")


@contextmanager
def located(name: str, place: str) -> Iterator[None]:
    """Adds the file and the row to an error."""
    try:
        yield
    except InvalidArgumentError as error:
        raise InvalidArgumentError(f"{name}, {place}: {error}") from None


def quoted(value: object) -> str:
    """A value from a file, short and printable."""
    if value is None:
        return "missing"
    text = "".join(c if c.isprintable() else " " for c in str(value)[: _QUOTED_CHARACTERS + 1])
    return f'"{text[:_QUOTED_CHARACTERS]}{"..." * (len(text) > _QUOTED_CHARACTERS)}"'


def listed(items: Sequence[str]) -> str:
    """`a, b and c`, cut short when there are many."""
    if len(items) > _LISTED:
        items = [*items[: _LISTED - 1], f"{len(items) - _LISTED + 1} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def named(event: FeedEvent) -> str:
    """As in `goal at 45+2' (row 7)`."""
    return f"{event.kind.words} at {event.time.minute}{f' ({event.place})' * bool(event.place)}"


def shoot_out(name: str, kicks: int) -> tuple[str, ...]:
    """The warning for it, if there was one."""
    return (f"The penalty shoot-out in {name} is left out.",) if kicks else ()
