"""Checks that what a job needs is there. Those that return names give what it will use."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from touchline.analysis.version import ANALYSIS_VERSION
from touchline.api import limits
from touchline.api.references import job_using
from touchline.api.work.trained import name_taken
from touchline.errors import (
    AlreadyExistsError,
    FailedPreconditionError,
    InvalidArgumentError,
)
from touchline.storage.buckets import is_taken
from touchline.storage.chunks import Chunks
from touchline.storage.collection import Collection
from touchline.storage.library import Library
from touchline.storage.records import Content
from touchline.summarization.styles.catalog import BUILT_IN
from touchline.v1.file_pb2 import Folder


@dataclass(frozen=True)
class Needs:
    library: Library

    def whole_upload(self, name: str) -> Content:
        upload = self.library.uploads.get(name)
        received = Chunks(self.library.uploads, upload).received()
        if received < upload.content.size:
            raise FailedPreconditionError(
                f"Only {received} of the {upload.content.size} bytes of "
                f"{upload.display_name} have arrived; resume the upload from there."
            )
        return upload.content

    def files(self, names: Sequence[str]) -> list[str]:
        return [self.library.files.get(name).name for name in dict.fromkeys(names)]

    def style(self, name: str) -> list[str]:
        if name in ("", *BUILT_IN):
            return []
        if name.startswith("files/"):
            return self.files([name])
        return [self.library.styles.get(name).name]

    def folder(self, folder: Folder) -> list[str]:
        if not folder.files and not folder.archive:
            raise InvalidArgumentError("The request has no `data`; give a folder of uploads.")
        if len(folder.files) > limits.MAX_FOLDER_FILES:
            raise InvalidArgumentError(
                f"The folder has over {limits.MAX_FOLDER_FILES} files; send only what is needed."
            )
        return self.uploads({*folder.files.values(), folder.archive} - {""})

    def uploads(self, names: set[str]) -> list[str]:
        """Videos and files alike."""
        videos = sorted(name for name in names if name.startswith("videos/"))
        for video in videos:
            self.check_video(video, to_decode=True)
        return [*videos, *self.files(sorted(names - {*videos}))]

    def check_video(self, name: str, *, to_decode: bool) -> None:
        self.library.videos.get(name)
        if to_decode or not self.library.has_timeline(name, ANALYSIS_VERSION):
            self.library.content_of(name)

    def check_output(self, uri: str) -> None:
        if is_taken(self.library.settings, uri) or job_using(self.library, uri):
            raise AlreadyExistsError(f"{uri} exists or is being written; choose another key.")

    def weights(self, names: Sequence[str]) -> list[str]:
        trained = {name for name in names if name.startswith("classifiers/")}
        found = [self.library.classifiers.get(name).name for name in trained]
        return [*found, *self.files([name for name in names if name not in trained])]

    def free_name(self, records: Collection[Any], identifier: str) -> list[str]:
        """For a model that is to be trained. With no id, the job makes one up."""
        name = f"{records.plural}/{identifier}"
        if identifier and (records.find(name) or job_using(self.library, name)):
            raise name_taken(name)
        return [name] if identifier else []
