"""Choosing a reel, and storing it."""

import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from touchline.api.briefs import brief_of, kick_offs_of
from touchline.api.work.shelf import feed_in, style_named
from touchline.api.work.studio import Studio
from touchline.errors import InvalidArgumentError
from touchline.interchange.lineup import line_up
from touchline.storage.buckets import deliver
from touchline.storage.checksums import VerifyingReader, measure
from touchline.storage.records import Content, ReelRecord
from touchline.summarization.highlights import choose_highlights
from touchline.summarization.style import Part
from touchline.summarization.styles.transformer.recipe import AUTHORS
from touchline.v1.reel_pb2 import CreateReelRequest
from touchline.work import Progress


def choose_reel(studio: Studio, request: CreateReelRequest, progress: Progress) -> ReelRecord:
    """The record has no name, and is not stored. `request` names its parts."""
    brief, kick_offs = brief_of(request), kick_offs_of(request.kick_offs, len(request.parts))
    feed = feed_in([studio.shelf.source(name) for name in request.feed])
    style, style_name = style_named(studio.shelf, request.style)
    if len(request.features) != (len(request.parts) if style.encoder == AUTHORS else 0):
        wanted = "a file of features for each part" if style.encoder == AUTHORS else "no features"
        raise InvalidArgumentError(f"The style {style_name} takes {wanted}; give that.")
    timelines = line_up([studio.timeline(v, progress) for v in request.parts], feed, kick_offs)
    if request.features:
        from touchline.summarization.styles.transformer.features import read_features

        vectors = [read_features(studio.shelf.source(name)) for name in request.features]
        parts = list(map(Part, timelines, vectors))
    elif style.encoder:
        vectors = [studio.features(video, style.encoder, progress) for video in request.parts]
        parts = list(map(Part, timelines, vectors))
    else:
        parts = list(map(Part, timelines))
    progress("choosing", 0)
    reel, videos = choose_highlights(parts, brief, style), tuple(request.parts)
    return ReelRecord("", time.time(), reel, videos, brief.length, request.match, style=style_name)


def make_reel(
    studio: Studio, name: str, request: CreateReelRequest, progress: Progress
) -> ReelRecord:
    record = replace(choose_reel(studio, request, progress), name=name)
    if (request.render or request.output_uri) and record.reel.segments:
        record = replace(record, output_uri=request.output_uri)
        record = replace(record, content=_store_video(studio, record, progress))
    studio.library.reels.save(record)
    return record


def render(studio: Studio, record: ReelRecord, path: Path, progress: Progress) -> None:
    from touchline.media.render import render_reel

    sources = [studio.shelf.source(part) for part in record.parts]
    render_reel(sources, record.reel.segments, path, progress=progress)


def _store_video(studio: Studio, record: ReelRecord, progress: Progress) -> Content:
    library = studio.library
    with studio.scratch("the reel being rendered") as folder:
        path = folder / "reel.mp4"
        render(studio, record, path, progress)
        with path.open("rb") as stream:
            content = measure(stream)
            stream.seek(0)
            reader = VerifyingReader(stream, content, "The reel", partial(progress, "storing"))
            library.store.put(library.reel_file(record.name).key, reader, content.size)
            # Last, and past cancelling: the customer's bucket gets only a finished job's reel.
            if uri := record.output_uri:
                stream.seek(0)
                reader = VerifyingReader(stream, content, "The reel", lambda share: None)
                deliver(library.settings, uri, reader, content.size, reel=record.name)
    return content
