"""A folder of the user's own files, read where they are."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from touchline.errors import InvalidArgumentError, NotFoundError, PermissionDeniedError
from touchline.storage.local_files import LocalFile

MAX_FOLDER_FILES = 200_000


def local_folder(path: str | Path, **others: str | Path) -> Mapping[str, LocalFile]:
    """Its files by their paths from the top, less the hidden ones that systems leave about.

    Each of `others` appears in it as a folder of that name.
    """
    paths = _paths_under(path)
    for prefix, other in others.items():
        paths |= {f"{prefix}/{name}": file for name, file in _paths_under(other).items()}
    return _LocalFolder(paths)


def _paths_under(path: str | Path) -> dict[str, Path]:
    top = Path(path)
    if not top.is_dir():
        raise NotFoundError(f"{path} is not a folder; check the path.")
    names: dict[str, Path] = {}
    for file in _walk(top, set()):
        names[os.fsencode(file.relative_to(top).as_posix()).decode(errors="replace")] = file
        if len(names) > MAX_FOLDER_FILES:
            raise InvalidArgumentError(
                f"{path} holds over {MAX_FOLDER_FILES} files; give the data's own folder."
            )
    return names


def _walk(folder: Path, above: set[Path]) -> Iterator[Path]:
    """Follows links, since large videos are often kept elsewhere, but never in a circle."""
    if (real := folder.resolve()) in above:
        return
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise PermissionDeniedError(
            f"{folder} cannot be read ({error.strerror}); check its permissions."
        ) from None
    for entry in entries:
        if entry.name.startswith("."):
            continue
        if entry.is_dir():
            yield from _walk(folder / entry.name, above | {real})
        else:
            yield folder / entry.name


class _LocalFolder(Mapping[str, LocalFile]):
    """A file is looked at only when asked for, so a bad one that is not needed is harmless."""

    def __init__(self, paths: dict[str, Path]) -> None:
        self._paths = paths

    def __getitem__(self, name: str) -> LocalFile:
        return LocalFile.at(self._paths[name])

    def __contains__(self, name: object) -> bool:
        return name in self._paths

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)
