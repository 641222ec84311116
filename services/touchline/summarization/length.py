import math

from touchline.errors import InvalidArgumentError

SHORTEST_SECONDS = 1


def check_length(length: float | None) -> None:
    """None lets the match decide."""
    if length is not None and not SHORTEST_SECONDS <= length < math.inf:
        raise InvalidArgumentError(
            f"The length is {length:g}; give {SHORTEST_SECONDS} second or more, or none at all."
        )
