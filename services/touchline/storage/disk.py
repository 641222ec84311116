"""Writing to this machine's disk."""

import errno
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from touchline.errors import FailedPreconditionError, InvalidArgumentError, ResourceExhaustedError


@contextmanager
def draft_in(folder: Path, suffix: str = "") -> Iterator[Path]:
    """A hidden path to write at. Whatever is still there afterwards is removed."""
    draft = folder / f".touchline-{os.urandom(8).hex()}{suffix}"
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def publish(draft: Path, destination: Path) -> None:
    """Move a finished file into place, so that even a power cut leaves it whole or absent."""
    _flush(draft)
    draft.replace(destination)
    _flush(destination.parent)


def check_writable(name: str | Path, inputs: Sequence[Path] = ()) -> None:
    """Refuse now what `replacing` would refuse only after the long work, or would destroy."""
    # `Path` drops a last slash or dot, which would turn a folder's name into a file's.
    if os.fspath(name).endswith(("/", "/.")):
        raise InvalidArgumentError(f"{name} names a folder; name the file to write.")
    output = Path(name)
    with disk_errors(output.name):
        folder = output.resolve().parent
        if not folder.is_dir():
            raise InvalidArgumentError(
                f"The folder of {output} does not exist; create it, or choose another."
            )
        if output.exists() and not output.is_file():
            raise InvalidArgumentError(f"{output} is not a regular file; name the file to write.")
        if output.exists() and any(output.samefile(path) for path in inputs):
            raise InvalidArgumentError(f"{output} is one of the inputs; choose another name.")
        with draft_in(folder) as draft:
            draft.touch()


@contextmanager
def replacing(destination: Path) -> Iterator[Path]:
    """A path to write at, which becomes `destination` only if the block succeeds."""
    destination = destination.resolve()  # write through a link, as `open` would
    with disk_errors(destination.name), draft_in(destination.parent, ".mp4") as draft:
        yield draft
        publish(draft, destination)


@contextmanager
def disk_errors(subject: str) -> Iterator[None]:
    """Say what the disk refused, without the path that `OSError` would give away."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise ResourceExhaustedError(
                f"The disk has no room for {subject}; free some space and try again."
            ) from error
        raise FailedPreconditionError(
            f"The disk refused access to {subject} ({error.strerror}); check its folder and "
            "permissions."
        ) from error


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
