"""Saved maps: an `.npz` file with one array of frames, rows and columns for each clip's id."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from lzma import LZMAError
from pathlib import Path
from tokenize import TokenError
from typing import IO
from zipfile import BadZipFile, ZipFile

import numpy as np
from numpy.lib import format as npy

from touchline.errors import InvalidArgumentError
from touchline.evaluation.soccerlens.cues import FRAMES
from touchline.evaluation.soccerlens.scoring import Maps
from touchline.media.source import Source

MAX_CELLS = 1 << 20
"""In a frame's map. The annotated pictures, at 1280x720, have fewer pixels."""

_SUFFIX = ".npy"
_DAMAGE = (
    BadZipFile,
    zlib.error,
    LZMAError,
    EOFError,
    OSError,
    ValueError,
    RuntimeError,
    TokenError,
)
_GREATEST = 1e30  # so that no sum overflows


class SavedMaps(Mapping[str, Maps]):
    """Reads a clip's maps only when asked, since those at full size would not fit together."""

    def __init__(self, source: Source) -> None:
        self._source = source
        with self._archive() as archive:
            self._members = {name.removesuffix(_SUFFIX): name for name in archive.namelist()}

    def read(self, clips: Iterable[str]) -> Iterator[Maps]:
        with self._archive() as archive:
            for clip in clips:
                place = f"The maps of {clip} in {self._source.name}"
                try:
                    with archive.open(self._members[clip]) as member:
                        maps = _read_array(member, place)
                except _DAMAGE:
                    raise InvalidArgumentError(
                        f"{place} are damaged, or not an array; save them again with numpy.savez."
                    ) from None
                yield checked(maps, place)

    def __getitem__(self, clip: str) -> Maps:
        (maps,) = self.read([clip])
        return maps

    def __contains__(self, clip: object) -> bool:
        return clip in self._members

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)

    @contextmanager
    def _archive(self) -> Iterator[ZipFile]:
        with self._source.open() as file:
            try:
                archive = ZipFile(file)
            except _DAMAGE:
                raise InvalidArgumentError(
                    f"{self._source.name} is not an .npz file; save one array for each clip's id "
                    "with numpy.savez."
                ) from None
            with archive:
                yield archive


def write_maps(maps: Mapping[str, Maps], path: Path) -> None:
    """As `numpy.savez` would, but one clip at a time."""
    with ZipFile(path, "w") as archive:
        for clip, own in maps.items():
            with archive.open(clip + _SUFFIX, "w") as member:
                npy.write_array(member, own, allow_pickle=False)


def checked(maps: Maps, place: str) -> Maps:
    _check_form(maps.shape, maps.dtype, place)
    least, greatest = maps.min(), maps.max()
    if not float(greatest) <= _GREATEST:
        raise InvalidArgumentError(
            f"{place} hold NaN or a number over {_GREATEST:g}; give finite ones."
        )
    if least < 0:
        raise InvalidArgumentError(
            f"{place} go down to {least:.3g}, which Energy cannot score; clip them at 0."
        )
    return maps


def _read_array(member: IO[bytes], place: str) -> Maps:
    """The header is checked first: NumPy would allocate whatever it claims."""
    major, _ = npy.read_magic(member)
    read_header = npy.read_array_header_1_0 if major == 1 else npy.read_array_header_2_0
    shape, by_columns, dtype = read_header(member)
    _check_form(shape, dtype, place)
    data = member.read(FRAMES * shape[1] * shape[2] * dtype.itemsize + 1)  # any more is damage
    return np.frombuffer(data, dtype).reshape(shape, order="F" if by_columns else "C")


def _check_form(shape: tuple[int, ...], dtype: np.dtype[np.generic], place: str) -> None:
    if dtype.kind not in "buif" or dtype.itemsize > 8:
        raise InvalidArgumentError(f"{place} are of type {dtype.name}; give float32 numbers.")
    if len(shape) != 3 or shape[0] != FRAMES or min(shape) < 1:
        raise InvalidArgumentError(
            f"{place} have the shape {shape}; give {FRAMES} frames by height by width."
        )
    if shape[1] * shape[2] > MAX_CELLS:
        raise InvalidArgumentError(
            f"{place} are {shape[2]}x{shape[1]} and the limit is {MAX_CELLS:,} cells a frame; "
            "give them on the model's own grid."
        )
