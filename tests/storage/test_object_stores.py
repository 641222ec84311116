"""One contract, run on the folder and on MinIO."""

import io
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.storage.minio_server import free_port
from touchline.errors import DataLossError, FailedPreconditionError, UnavailableError
from touchline.media.probe import probe
from touchline.media.source import FileSource
from touchline.storage.buckets import open_store
from touchline.storage.checksums import VerifyingReader, measure
from touchline.storage.folder import FolderStore
from touchline.storage.objects import MissingObjectError, StoredFile, delete_under, put_bytes
from touchline.storage.ranges import open_ranges

LARGE = random.Random(0).randbytes(11 * 1024**2)  # three parts of a multipart upload


@pytest.fixture
def store(settings_for_each_store):
    return open_store(settings_for_each_store)


@pytest.mark.parametrize("data", [b"", b"goal", LARGE], ids=["empty", "small", "large"])
def test_what_is_put_is_read_back(store, data):
    put_bytes(store, "a/b", data)
    assert store.size("a/b") == len(data)
    assert store.read("a/b") == data
    with pickle.loads(pickle.dumps(store)).open("a/b") as stream:
        assert stream.read() == data


def test_ranges_stop_at_the_end(store):
    put_bytes(store, "a", b"0123456789")
    ranges = [(0, 3), (4, None), (8, 5), (10, 1), (99, 1), (2, 0)]
    assert [store.read("a", *at) for at in ranges] == [b"012", b"456789", b"89", b"", b"", b""]


def test_a_missing_object(store):
    assert store.size("absent") is None
    assert list(store.keys("absent/")) == []
    store.delete("absent")
    for read in (store.read, store.open):
        with pytest.raises(MissingObjectError):
            read("absent")


def test_keys_come_in_order_from_any_point(store):
    keys = sorted(["x/a-1.json", "x/a.json", "x/a/1", "x/a/2/3", "x/a0", "x/b"])
    for key in [*keys, "xy/a", "w"]:
        put_bytes(store, key, b"")
    assert list(store.keys("x/")) == keys
    for index, key in enumerate(keys):
        assert list(store.keys("x/", after=key)) == keys[index + 1 :]
    delete_under(store, "x/a/")
    assert list(store.keys("x/")) == [key for key in keys if not key.startswith("x/a/")]


@pytest.mark.parametrize("data", [b"small", LARGE], ids=["small", "large"])
def test_a_write_that_fails_at_its_last_byte_changes_nothing(store, data):
    put_bytes(store, "a/b", b"before")
    damaged = io.BytesIO(data[:-1] + bytes([data[-1] ^ 1]))
    reader = VerifyingReader(damaged, measure(io.BytesIO(data)), "It", lambda share: None)
    with pytest.raises(DataLossError):
        store.put("a/b", reader, len(data))
    assert store.read("a/b") == b"before"
    assert list(store.keys("a/")) == ["a/b"]


def test_neighbours_can_be_written_and_deleted_at_once(store):
    def churn(key):
        for _ in range(25):
            put_bytes(store, key, b"x")
            assert store.read(key) == b"x"
            store.delete(key)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(churn, [f"a/b/c/{index}" for index in range(4)]))


def test_a_stored_video_decodes_like_the_file(store, short_clip):
    put_bytes(store, "clip", short_clip.read_bytes())
    assert probe(StoredFile(store, "clip", "clip")) == probe(FileSource(short_clip, "clip"))


@given(st.lists(st.tuples(st.integers(0, 300), st.integers(0, 300))), st.integers(1, 64))
def test_a_ranged_stream_acts_like_a_file(reads, most):
    data = LARGE[:256]
    stream = open_ranges(len(data), lambda at, length: data[at : at + min(length, most)])
    assert stream.seek(0, io.SEEK_END) == len(data)
    for offset, length in reads:
        stream.seek(offset)
        assert stream.read(length) == data[offset : offset + length]


@pytest.mark.parametrize("key", ["../out", "/etc/x", "a/../../b", "a//b", ".drafts/x"])
def test_the_folder_keeps_keys_inside_it(tmp_path, key):
    with pytest.raises(ValueError, match="not a key"):
        put_bytes(FolderStore(tmp_path / "store"), key, b"")


def test_s3_faults_name_no_address_or_key(archive):
    wrong_key = replace(archive.settings, s3_secret_key="not-the-secret")
    with pytest.raises(FailedPreconditionError, match="TOUCHLINE_S3_") as refused:
        replace(archive, settings=wrong_key).read("a")
    stopped = replace(archive.settings, s3_endpoint=f"http://127.0.0.1:{free_port()}")
    with pytest.raises(UnavailableError) as unreachable:
        replace(archive, settings=stopped).read("a")
    for error in (refused.value, unreachable.value):
        assert "127.0.0.1" not in str(error)
        assert "not-the-secret" not in str(error)
