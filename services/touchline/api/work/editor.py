"""Making a stored reel from analysed videos."""

import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from touchline.api.timelines import stored_timeline
from touchline.api.work.order import ReelOrder
from touchline.media.render import render_reel
from touchline.storage.buckets import object_to_deliver
from touchline.storage.checksums import VerifyingReader, measure
from touchline.storage.disk import disk_errors
from touchline.storage.library import Library
from touchline.storage.records import Content, ReelRecord
from touchline.summarization.highlights import choose_highlights
from touchline.timeline import Reel
from touchline.work import Progress, ignore_progress


def make_reel(library: Library, order: ReelOrder, progress: Progress) -> ReelRecord:
    progress("choosing", 0)
    timelines = [stored_timeline(library, part) for part in order.parts]
    reel = choose_highlights(timelines, order.length)
    record = ReelRecord(order.name, time.time(), reel, order.parts, order.length, order.match)
    if order.render and reel.segments:
        content = _render(library, order, reel, progress)
        record = replace(record, content=content, output_uri=order.output_uri)
    library.reels.save(record)
    return record


def _render(library: Library, order: ReelOrder, reel: Reel, progress: Progress) -> Content:
    sources = [library.video_file(library.videos.get(part)) for part in order.parts]
    copies = [(library.reel_file(order.name), progress)]
    if order.output_uri:
        # Last, and past cancelling: what appears in the customer's bucket is a finished job's.
        copies.append((object_to_deliver(library.settings, order.output_uri), ignore_progress))
    with disk_errors("the reel being rendered"):
        library.settings.scratch.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=library.settings.scratch) as folder:
            path = Path(folder, "reel.mp4")
            render_reel(sources, reel.segments, path, progress=progress)
            with path.open("rb") as stream:
                content = measure(stream)
                for copy, report in copies:
                    stream.seek(0)
                    reader = VerifyingReader(
                        stream, content, "The reel", partial(report, "storing")
                    )
                    copy.store.put(copy.key, reader, content.size)
    return content
