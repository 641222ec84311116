"""What is asked of the caller's own files, whether the work is done in process or by a server."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from touchline.api.limits import check_part_count
from touchline.errors import InvalidArgumentError
from touchline.storage.disk import check_writable
from touchline.storage.local_files import LocalFile

Paths = str | Path | Sequence[str | Path]


def listed(paths: Paths) -> Sequence[str | Path]:
    return [paths] if isinstance(paths, str | Path) else paths


def files_at(paths: Paths) -> list[LocalFile]:
    return [LocalFile.at(path) for path in listed(paths)]


def parts_at(paths: Paths) -> list[LocalFile]:
    check_part_count(len(listed(paths)))
    return files_at(paths)


def check_output(output: str | Path | None, inputs: Iterable[LocalFile]) -> None:
    if output is not None:
        check_writable(output, inputs=[file.path for file in inputs])


def check_reel_name(output: str | Path) -> None:
    if not os.fspath(output).lower().endswith(".mp4"):
        raise InvalidArgumentError(
            f"A reel is an MP4, and {output} is not named as one; give a name that ends in .mp4."
        )
