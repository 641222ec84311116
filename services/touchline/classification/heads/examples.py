"""Which files of a folder are examples, and of what. Importing this does not load NumPy."""

from collections.abc import Iterable

from touchline.errors import InvalidArgumentError
from touchline.media.source import is_picture_name, is_video_name

MIN_EXAMPLES = 2
"""For each label: one to learn from and one to test on."""
MAX_LABELS = 200
MAX_EXAMPLES = 20_000

_NAMED_AT_MOST = 5
_LAYOUT = "put each label's clips or stills in a folder of its own, such as goal/1.mp4"


def labelled_files(paths: Iterable[str]) -> dict[str, list[str]]:
    """The clips and stills under each top folder, whose name is their label."""
    files: dict[str, list[str]] = {}
    for path in sorted(paths):
        if _is_example(path) and not _is_litter(path):
            files.setdefault(path.partition("/")[0], []).append(path)
    if len(files) < 2:
        raise InvalidArgumentError(
            f"A classifier needs two labels or more, and the folder has {len(files)}; {_LAYOUT}."
        )
    if len(files) > MAX_LABELS:
        raise InvalidArgumentError(
            f"The folder has {len(files)} labels and the limit is {MAX_LABELS}; {_LAYOUT}."
        )
    if (count := sum(map(len, files.values()))) > MAX_EXAMPLES:
        raise InvalidArgumentError(
            f"The folder has {count:,} examples and the limit is {MAX_EXAMPLES:,}; leave some out."
        )
    if few := [label for label, found in files.items() if len(found) < MIN_EXAMPLES]:
        raise InvalidArgumentError(
            f"There is only one example of {', '.join(few)}; give each label {MIN_EXAMPLES} or "
            "more, so that it can be tested."
        )
    return files


def notes_on_strays(paths: Iterable[str]) -> list[str]:
    """Names the files that are passed over, or a whole label could go missing unnoticed."""
    strays = sorted(path for path in paths if not (_is_example(path) or _is_litter(path)))
    note = f"Left out what is not named as a clip or still in a label's folder: {some(strays)}."
    return [note] if strays else []


def some(names: Iterable[str]) -> str:
    listed = list(names)
    more = len(listed) - _NAMED_AT_MOST
    return ", ".join(listed[:_NAMED_AT_MOST]) + (f" and {more} more" if more > 0 else "")


def _is_example(path: str) -> bool:
    return "/" in path and (is_video_name(path) or is_picture_name(path))


def _is_litter(path: str) -> bool:
    return any(part.startswith((".", "__MACOSX", "Thumbs.db")) for part in path.split("/"))
