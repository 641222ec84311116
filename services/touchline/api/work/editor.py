"""Making a stored reel from analysed videos."""

import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from touchline.api.timelines import stored_timeline
from touchline.api.work.order import ReelOrder
from touchline.media.render import render_reel
from touchline.storage.buckets import deliver
from touchline.storage.checksums import VerifyingReader, measure
from touchline.storage.disk import disk_errors
from touchline.storage.library import Library
from touchline.storage.records import Content, ReelRecord
from touchline.summarization.brief import Brief
from touchline.summarization.highlights import choose_highlights
from touchline.summarization.style import Part
from touchline.summarization.styles.rules import RuleStyle
from touchline.timeline import Reel
from touchline.work import Progress


def make_reel(library: Library, order: ReelOrder, progress: Progress) -> ReelRecord:
    progress("choosing", 0)
    timelines = [stored_timeline(library, part) for part in order.parts]
    reel = choose_highlights([*map(Part, timelines)], Brief(order.length), RuleStyle())
    record = ReelRecord(order.name, time.time(), reel, order.parts, order.length, order.match)
    if order.render and reel.segments:
        content = _render(library, order, reel, progress)
        record = replace(record, content=content, output_uri=order.output_uri)
    library.reels.save(record)
    return record


def _render(library: Library, order: ReelOrder, reel: Reel, progress: Progress) -> Content:
    sources = [library.video_file(library.videos.get(part)) for part in order.parts]
    with disk_errors("the reel being rendered"):
        library.settings.scratch.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=library.settings.scratch) as folder:
            path = Path(folder, "reel.mp4")
            render_reel(sources, reel.segments, path, progress=progress)
            with path.open("rb") as stream:
                content = measure(stream)
                stream.seek(0)
                reader = VerifyingReader(stream, content, "The reel", partial(progress, "storing"))
                library.store.put(library.reel_file(order.name).key, reader, content.size)
                # Last, and past cancelling: the customer's bucket gets only a finished job's reel.
                if uri := order.output_uri:
                    stream.seek(0)
                    reader = VerifyingReader(stream, content, "The reel", lambda share: None)
                    deliver(library.settings, uri, reader, content.size, reel=order.name)
    return content
