import errno
import hashlib
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from touchline.errors import FailedPreconditionError, ResourceExhaustedError
from touchline.storage.disk import replacing
from touchline.storage.local_files import ChecksumCache, LocalFile
from touchline.storage.locks import Locks


def settled_file(path, data):
    path.write_bytes(data)
    time.sleep(0.05)  # past the tick in which a file's checksum is not yet trusted
    return LocalFile.at(path)


def test_a_checksum_is_remembered_until_the_content_changes(tmp_path):
    path, cache = tmp_path / "match.mp4", ChecksumCache(tmp_path / "home")
    content = cache.measure(settled_file(path, b"first"), lambda share: None)
    assert content.sha256 == hashlib.sha256(b"first").hexdigest()
    assert cache.recall(LocalFile.at(path)) == content

    before = path.stat()
    path.write_bytes(b"other")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert cache.recall(LocalFile.at(path)) is None


def test_a_file_that_grows_while_it_is_read_is_refused(tmp_path):
    file = settled_file(tmp_path / "live.ts", b"so far")
    with pytest.raises(FailedPreconditionError, match=r"live\.ts changed"):
        ChecksumCache(tmp_path).measure(file, lambda share: file.path.write_bytes(b"more"))


def test_a_full_disk_leaves_the_earlier_output(tmp_path):
    def write_half():
        with replacing(output) as draft:
            draft.write_bytes(b"half")
            raise OSError(errno.ENOSPC, "No space left on device", str(draft))

    output = tmp_path / "reel.mp4"
    output.write_bytes(b"earlier")
    with pytest.raises(ResourceExhaustedError, match=r"no room for reel\.mp4"):
        write_half()
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"earlier"]


def test_a_lock_admits_one_at_a_time_and_leaves_no_file(tmp_path):
    inside = []

    def enter(_):
        with Locks(tmp_path).hold("videos/a"):
            inside.append(1)
            time.sleep(0.001)
            assert inside.pop() == 1
            assert not inside

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(enter, range(100)))
    assert list(tmp_path.iterdir()) == []
