"""How a command gets files to where the work is done, and results back."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from google.protobuf.message import Message

from touchline.media.source import is_video_name
from touchline.storage.local_files import LocalFile
from touchline.v1.file_pb2 import Folder
from touchline.work import Progress, ignore_progress

Result = TypeVar("Result", bound=Message)


def stored_name(given: str | Path, plural: str, built_in: tuple[str, ...]) -> str | None:
    """What a request calls a model that is built in or stored. None if `given` is a path."""
    if isinstance(given, str):
        if given.lower() in ("", *built_in):
            return given.lower()
        if re.fullmatch(rf"({plural}/)?[a-z0-9-]+", given) and not Path(given).is_file():
            return f"{plural}/{given.removeprefix(f'{plural}/')}"
    return None


class Reach(ABC):
    @abstractmethod
    def call(self, method: str, request: Any) -> Any: ...

    @abstractmethod
    def download(
        self, name: str, output: str | Path, *, progress: Progress = ignore_progress
    ) -> None: ...

    @abstractmethod
    def _put_videos(self, files: Sequence[LocalFile], progress: Progress) -> list[str]:
        """Put them within the work's reach, and return the names that a request knows them by."""

    @abstractmethod
    def _put_file(self, file: LocalFile, progress: Progress) -> str: ...

    @abstractmethod
    def _put_files(self, files: Mapping[str, LocalFile], progress: Progress) -> Folder: ...

    @abstractmethod
    def _perform(self, request: Any, result: Result, progress: Progress) -> Result: ...

    def _put_folder(self, files: Mapping[str, LocalFile], progress: Progress) -> Folder:
        videos = {path: file for path, file in files.items() if is_video_name(path)}
        folder = self._put_files({p: f for p, f in files.items() if p not in videos}, progress)
        folder.files.update(
            zip(videos, self._put_videos([*videos.values()], progress), strict=True)
        )
        return folder

    def _collect(
        self, names: Sequence[str], outputs: Sequence[str | Path], progress: Progress
    ) -> list[str]:
        """Save the files that a job made. Returns the names of those that stay stored."""
        for name, output in zip(names, outputs, strict=True):
            self.download(name, output, progress=progress)
        return [*names]
