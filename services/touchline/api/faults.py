"""What a caller is told when something goes wrong."""

import logging
import os

from touchline.errors import TouchlineError

_log = logging.getLogger(__name__)


def fit_for_caller(error: Exception) -> TouchlineError:
    """An unforeseen error may quote paths or secrets, so it goes to the log and no further."""
    if isinstance(error, TouchlineError):
        return error
    reference = os.urandom(4).hex()
    _log.error("Fault %s", reference, exc_info=error)
    return TouchlineError(
        f"The server met a fault of its own; ask its operator to find {reference} in its log."
    )
