import io

import numpy as np
import pytest
from numpy.lib import format as npy

from touchline.errors import InvalidArgumentError
from touchline.media.source import FileSource
from touchline.summarization.styles.transformer.features import read_features

ROWS = np.arange(12).reshape(4, 3) / 8


def stored(array, save=np.save):
    save(stream := io.BytesIO(), array)
    return stream.getvalue()


def header_alone(*shape):
    header = {"descr": "<f4", "fortran_order": False, "shape": shape}
    return stored(header, npy.write_array_header_1_0)


@pytest.fixture
def read(tmp_path):
    def read(data):
        (path := tmp_path / "1_HQ.npy").write_bytes(data)
        return read_features(FileSource(path, path.name))

    return read


@pytest.mark.parametrize("dtype", ["<f2", "<f4", ">f4", "<f8"])
@pytest.mark.parametrize("order", "CF")
def test_any_floating_point_table_is_read(read, dtype, order):
    features = read(stored(ROWS.astype(dtype, order=order)))
    assert features.dtype == np.float16
    assert features.tolist() == ROWS.tolist()


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "is not a NumPy array"),
        (b"0.1,0.2\n0.3,0.4\n", "is not a NumPy array"),
        (b"\x93NUMPY\x01\x00\x06\x00{'a':\n", "is not a NumPy array"),
        (stored(ROWS, np.savez), "is not a NumPy array"),
        (stored(ROWS.astype(object)), "of type object"),
        (stored(ROWS.astype(np.uint8)), "of type uint8"),
        (stored(ROWS[0]), r"the shape \(3,\)"),
        (stored(ROWS[:0]), r"the shape \(0, 3\)"),
        (stored(ROWS[None]), r"the shape \(1, 4, 3\)"),
        (stored(np.where(ROWS == 1, np.nan, ROWS)), "Row 2 of 1_HQ.npy holds NaN"),
        (stored(ROWS * 1e5), "Row 2 of 1_HQ.npy .* beyond ±65504"),
        (stored(ROWS)[:-1], "ends before its 4 rows"),
        (header_alone(300_000, 1408), "ends before its 300000 rows"),
        (header_alone(10**12, 1408), "over 2 GiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_anything_else_is_refused_with_its_fault(read, data, complaint):
    with pytest.raises(InvalidArgumentError, match=complaint):
        read(data)
