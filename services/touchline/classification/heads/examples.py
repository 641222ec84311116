"""Which files of a folder are examples, and of what. Importing this does not load NumPy."""

from collections.abc import Iterable

from touchline.errors import InvalidArgumentError
from touchline.media.source import is_picture_name, is_video_name

MIN_EXAMPLES = 2
"""For each label: one to learn from and one to test on."""
MAX_LABELS = 200
MAX_EXAMPLES = 20_000

_LAYOUT = "put each label's clips or stills in a folder of its own, such as goal/1.mp4"


def labelled_files(paths: Iterable[str]) -> dict[str, list[str]]:
    """The clips and stills under each top folder, whose name is their label."""
    files: dict[str, list[str]] = {}
    for path in sorted(paths):
        label, *rest = parts = path.split("/")
        hidden = any(part.startswith((".", "__MACOSX")) for part in parts)
        if rest and not hidden and (is_video_name(path) or is_picture_name(path)):
            files.setdefault(label, []).append(path)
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
