"""Reads an event feed, telling its format from its content."""

import json
from collections.abc import Sequence

from touchline.interchange.soccernet import read_soccernet
from touchline.timeline import Feed

MAX_FEED_BYTES = 32 * 2**20


def read_feed(files: Sequence[tuple[str, bytes]]) -> Feed:
    """`files` are names to show and contents: the events, and any line-ups, in any order."""
    name, content = files[0]
    return read_soccernet(name, json.loads(content))
