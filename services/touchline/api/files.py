"""What is asked of the caller's own files, whether the work is done in process or by a server."""

import os
from collections.abc import Sequence
from pathlib import Path

from touchline.api.limits import check_part_count
from touchline.errors import InvalidArgumentError
from touchline.storage.disk import check_writable
from touchline.storage.local_files import LocalFile
from touchline.summarization.brief import Brief

Paths = str | Path | Sequence[str | Path]


def files_for_reel(
    paths: Paths, length: float | None, output: str | Path | None
) -> list[LocalFile]:
    """A match's parts. Whatever can be refused without reading them is refused here."""
    Brief(length)
    parts = [paths] if isinstance(paths, str | Path) else paths
    check_part_count(len(parts))
    files = [LocalFile.at(path) for path in parts]
    if output is not None:
        check_writable(output, inputs=[file.path for file in files])
        check_reel_name(output)
    return files


def check_reel_name(output: str | Path) -> None:
    if not os.fspath(output).lower().endswith(".mp4"):
        raise InvalidArgumentError(
            f"A reel is an MP4, and {output} is not named as one; give a name that ends in .mp4."
        )
