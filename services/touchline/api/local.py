"""The API in the caller's own process, on files that are read where they are.

No job is recorded, so this is safe beside a server that owns the same store.
"""

import os
import shutil
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, cast

from touchline.api.commands import Commands
from touchline.api.commands.reach import Result
from touchline.api.messages import reel_message, timeline_message
from touchline.api.work.classifiers import Classifiers
from touchline.api.work.editor import choose_reel, render
from touchline.api.work.shelf import Held, StoredShelf
from touchline.api.work.studio import Studio
from touchline.api.work.tasks import perform
from touchline.embedding.catalog import Encoders
from touchline.media.source import Source
from touchline.settings import Settings
from touchline.storage.disk import replacing
from touchline.storage.library import Library
from touchline.storage.local_files import ChecksumCache, LocalFile
from touchline.storage.records import Content, VideoRecord
from touchline.v1.file_pb2 import Folder
from touchline.v1.reel_pb2 import CreateReelRequest, Reel
from touchline.v1.timeline_pb2 import Timeline
from touchline.work import Progress, ThreadExecutor, ignore_progress


class LocalApi(Commands):
    def __init__(self, settings: Settings) -> None:
        self._library = Library(settings)
        self._checksums = ChecksumCache(settings.home)
        self._shelf = _LocalShelf(self._library)
        encoders = Encoders(settings.encoder_folder, settings.dinov2_folder)
        self._studio = Studio(
            self._library, self._shelf, encoders, Classifiers(settings), ThreadExecutor()
        )

    def call(self, method: str, request: Any) -> Any:
        """Any RPC that needs only the store."""
        from touchline.api.routes import resource_routes

        return resource_routes(self._library)[method](request)

    def analyze_file(self, path: str | Path, *, progress: Progress) -> Timeline:
        (video,) = self._put_videos([LocalFile.at(path)], progress)
        return timeline_message(video, self._studio.timeline(video, progress))

    def download(
        self, name: str, output: str | Path, *, progress: Progress = ignore_progress
    ) -> None:
        with (
            replacing(Path(output)) as draft,
            draft.open("wb") as copy,
            self._shelf.source(name).open() as stream,
        ):
            shutil.copyfileobj(stream, copy)

    def _put_videos(self, files: Sequence[LocalFile], progress: Progress) -> list[str]:
        # A bad second half is refused before the first is analysed.
        contents = [self._checksums.recall(file) or self._admit(file, progress) for file in files]
        return list(map(self._shelf.add_video, files, contents))

    def _put_file(self, file: LocalFile, progress: Progress) -> str:
        return self._shelf.add_file(file)

    def _put_files(self, files: Mapping[str, LocalFile], progress: Progress) -> Folder:
        return Folder(files={path: self._shelf.add_file(file) for path, file in files.items()})

    def _perform(self, request: Any, result: Result, progress: Progress) -> Result:
        return cast(Result, perform(self._studio, request, os.urandom(8).hex(), progress))

    def _collect(
        self, names: Sequence[str], outputs: Sequence[str | Path], progress: Progress
    ) -> list[str]:
        super()._collect(names, outputs, progress)
        return []

    def _make_reel(
        self, request: CreateReelRequest, output: str | Path | None, progress: Progress
    ) -> Reel:
        record = choose_reel(self._studio, request, progress)
        if output and record.reel.segments:
            with replacing(Path(output)) as draft:
                render(self._studio, record, draft, progress)
        return reel_message(record)

    def _admit(self, file: LocalFile, progress: Progress) -> Content:
        from touchline.media.probe import probe

        probe(file)
        return self._checksums.measure(file, partial(progress, "reading"))


class _LocalShelf:
    """The caller's own files, in front of what is stored."""

    def __init__(self, library: Library) -> None:
        self._stored = StoredShelf(library)
        self._files: dict[str, Source] = {}
        self._contents: dict[str, Content] = {}

    def add_video(self, file: LocalFile, content: Content) -> str:
        name = content.video_name
        self._files[name], self._contents[name] = file, content
        return name

    def add_file(self, file: Source) -> str:
        """Nothing is kept of it, so it needs no checksum."""
        self._files[name := f"files/{len(self._files)}"] = file
        return name

    def keep(self, path: Path, display_name: str) -> str:
        return self.add_file(Held(display_name, path.read_bytes()))

    def source(self, name: str) -> Source:
        return self._files.get(name) or self._stored.source(name)

    def video(self, name: str) -> VideoRecord:
        from touchline.api.work.intake import describe
        from touchline.media.probe import probe

        file = self._files[name]
        return describe(Path(file.name).name, self._contents[name], probe(file))
