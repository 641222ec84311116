"""The API in the caller's own process, on files that are read where they are.

No job is recorded, so this is safe beside a server that owns the same store. Decoders and models
are imported only where they are needed, which a reel from a stored analysis never reaches.
"""

import time
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from touchline.api.files import Paths, files_for_reel
from touchline.api.messages import reel_message, timeline_message
from touchline.api.timelines import analyze_once
from touchline.settings import Settings
from touchline.storage.disk import replacing
from touchline.storage.library import Library
from touchline.storage.local_files import ChecksumCache, LocalFile
from touchline.storage.records import Content, ReelRecord
from touchline.summarization.brief import Brief
from touchline.summarization.highlights import choose_highlights
from touchline.summarization.style import Part
from touchline.summarization.styles.rules import RuleStyle
from touchline.timeline import Timeline
from touchline.v1 import reel_pb2, timeline_pb2
from touchline.work import Progress, ThreadExecutor

if TYPE_CHECKING:
    from touchline.api.work.analyzer import Analyzer


class LocalApi:
    def __init__(self, settings: Settings) -> None:
        self._library = Library(settings)
        self._checksums = ChecksumCache(settings.home)

    def call(self, method: str, request: Any) -> Any:
        """Any RPC that needs only the store."""
        from touchline.api.routes import resource_routes

        return resource_routes(self._library)[method](request)

    def analyze_file(self, path: str | Path, *, progress: Progress) -> timeline_pb2.Timeline:
        ((video, timeline),) = self._timelines([LocalFile.at(path)], progress)
        return timeline_message(video, timeline)

    def highlights(
        self,
        paths: Paths,
        *,
        length: float | None,
        output: str | Path | None,
        progress: Progress,
    ) -> reel_pb2.Reel:
        files = files_for_reel(paths, length, output)
        videos, timelines = zip(*self._timelines(files, progress), strict=True)
        reel = choose_highlights([*map(Part, timelines)], Brief(length), RuleStyle())
        if output and reel.segments:
            from touchline.media.render import render_reel

            with replacing(Path(output)) as draft:
                render_reel(files, reel.segments, draft, progress=progress)
        return reel_message(ReelRecord("", time.time(), reel, videos, length))

    def _timelines(
        self, files: Sequence[LocalFile], progress: Progress
    ) -> list[tuple[str, Timeline]]:
        # A bad second half is refused before the first is analysed.
        contents = [self._checksums.recall(file) or self._admit(file, progress) for file in files]
        found = []
        for file, content in zip(files, contents, strict=True):
            analyze = partial(self._analyze, file, content, progress)
            video = content.video_name
            found.append((video, analyze_once(self._library, video, analyze, progress)))
        return found

    def _admit(self, file: LocalFile, progress: Progress) -> Content:
        from touchline.media.probe import probe

        probe(file)
        return self._checksums.measure(file, partial(progress, "reading"))

    def _analyze(self, file: LocalFile, content: Content, progress: Progress) -> None:
        progress("starting", 0)
        from touchline.api.work.intake import describe
        from touchline.media.probe import probe

        video = describe(Path(file.name).name, content, probe(file))
        self._analyzer.analyze(video, file, progress)

    @cached_property
    def _analyzer(self) -> "Analyzer":
        from touchline.api.work.analyzer import Analyzer
        from touchline.embedding.siglip import SiglipEncoder

        encoder = SiglipEncoder(self._library.settings.encoder_folder)
        return Analyzer(self._library, encoder, ThreadExecutor())
