"""Reads an event feed, telling its format from its content."""

from collections.abc import Sequence

from touchline.interchange.faults import check_count, fault
from touchline.interchange.feeds.documents import SHEET, SOCCERNET, identify
from touchline.interchange.feeds.providers import read_provider
from touchline.interchange.feeds.sheet import read_sheet
from touchline.interchange.feeds.soccernet import read_soccernet
from touchline.timeline import Feed

MAX_FEED_BYTES = 32 * 2**20
"""For all of a feed's files together. The fullest providers take about 5 MB for a match."""
MAX_FEED_FILES = 4


def read_feed(files: Sequence[tuple[str, bytes]]) -> Feed:
    """`files` are names to show and contents: the events, and any line-ups, in any order."""
    if not 0 < len(files) <= MAX_FEED_FILES:
        raise fault(f"A feed has 1 to {MAX_FEED_FILES} files, not {len(files)}; give one match's")
    if sum(len(content) for _, content in files) > MAX_FEED_BYTES:
        raise fault(f"The feed is over {MAX_FEED_BYTES >> 20} MB; give the events of one match")
    documents = [identify(name, content) for name, content in files]
    whole = next((each for each in documents if each.kind in (SHEET, SOCCERNET)), None)
    if whole is None:
        feed = read_provider(documents)
    elif len(documents) > 1:
        raise fault(f"{whole.name} is a whole feed and goes with no other file; give it alone")
    elif whole.kind == SOCCERNET:
        feed = read_soccernet(whole.name, whole.parsed)
    else:
        feed = read_sheet(whole.name, whole.content)
    if not feed.events:
        raise fault(f"{feed.name} has no events; list at least one, or leave the feed out")
    check_count(feed.name, len(feed.events))
    return feed
