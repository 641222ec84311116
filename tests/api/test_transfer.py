import io
import wave

import pytest

from touchline.api import limits
from touchline.errors import (
    FailedPreconditionError,
    InvalidArgumentError,
    OutOfRangeError,
    ResourceExhaustedError,
)
from touchline.v1.transfer_pb2 import (
    DeleteUploadRequest,
    DownloadRequest,
    FinishUploadRequest,
    ListUploadsRequest,
    StartUploadRequest,
    WriteUploadRequest,
)


def sound_only():
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(16000))
    return data.getvalue()


def test_an_upload_resumes_at_its_first_gap(service, clip_bytes):
    upload = service.start_upload(clip_bytes).upload
    size = upload.chunk_bytes
    for offset in (2 * size, 0, 0):
        chunk = clip_bytes[offset : offset + size]
        service(WriteUploadRequest(name=upload.name, offset=offset, data=chunk))
    with pytest.raises(FailedPreconditionError, match=f"Only {size} of the"):
        service(FinishUploadRequest(name=upload.name))

    resumed = service.start_upload(clip_bytes).upload
    assert resumed.received_bytes == size
    video = service.send(resumed, clip_bytes)
    assert (video.duration, video.has_content, video.analyzed) == (3, True, False)
    assert service(DownloadRequest(name=video.name)).data == clip_bytes
    assert service.start_upload(clip_bytes, "again.mp4").video == video
    assert len(service.stored_keys()) == 2


def test_a_wrong_checksum_stores_nothing_and_can_be_put_right(service, clip_bytes):
    upload = service.start_upload(clip_bytes).upload
    with pytest.raises(InvalidArgumentError, match="checksum"):
        service.send(upload, clip_bytes[::-1])
    assert service.stored_keys() == []
    assert service.upload(clip_bytes).has_content


def test_a_false_claim_cannot_harm_a_stored_video(service, video):
    claim = service(StartUploadRequest(size_bytes=4, sha256=video.sha256)).upload
    with pytest.raises(InvalidArgumentError, match="checksum"):
        service.send(claim, b"junk")
    assert len(service(DownloadRequest(name=video.name)).data) == video.size_bytes


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "is empty"),
        (b"Team sheet\n" * 100, "is not a readable video"),
        (b"ffconcat version 1.0\nfile short.mp4\n", "is not a readable video"),
        (sound_only(), "has no picture"),
    ],
    ids=["empty", "text", "playlist", "sound"],
)
def test_what_is_not_a_video_is_refused_by_name(service, data, reason):
    with pytest.raises(InvalidArgumentError, match=f"^final.mp4 {reason}"):
        service.upload(data, "final.mp4")
    assert service.stored_keys() == []


@pytest.mark.parametrize(
    "fields",
    [
        {"size_bytes": -1},
        {"size_bytes": limits.MAX_VIDEO_BYTES + 1},
        {"sha256": "../" * 21 + "a"},
        {"display_name": "x" * 256},
    ],
)
def test_a_bad_declaration_is_refused(service, fields):
    with pytest.raises(InvalidArgumentError):
        service(StartUploadRequest(**{"size_bytes": 1, "sha256": "0" * 64} | fields))


@pytest.mark.parametrize(("offset", "data"), [(-1, b"abc"), (1, b"bc"), (3, b""), (0, b"abcd")])
def test_a_chunk_that_does_not_fit_is_refused(service, offset, data):
    upload = service.start_upload(b"abc").upload
    with pytest.raises(InvalidArgumentError):
        service(WriteUploadRequest(name=upload.name, offset=offset, data=data))


def test_abandoned_uploads_are_bounded_and_expire(service, monkeypatch):
    monkeypatch.setattr(limits, "MAX_OPEN_UPLOADS", 1)
    first = service.start_upload(b"first").upload
    service(WriteUploadRequest(name=first.name, data=b"first"))
    with pytest.raises(ResourceExhaustedError):
        service.start_upload(b"second")

    monkeypatch.setattr(limits, "UPLOAD_LIFE_SECONDS", 0)
    second = service.start_upload(b"second").upload
    assert list(service(ListUploadsRequest()).uploads) == [second]
    service(DeleteUploadRequest(name=second.name))
    assert service.stored_keys() == []


def test_downloads_are_ranged(service, video, short_clip):
    data = short_clip.read_bytes()
    for offset, length in [(0, 1), (100, 50), (len(data) - 3, 50), (len(data), 1)]:
        response = service(DownloadRequest(name=video.name, offset=offset, length=length))
        assert response.data == data[offset : offset + length]
        assert (response.size_bytes, response.sha256) == (len(data), video.sha256)
    for offset, length in [(-1, 1), (len(data) + 1, 1), (0, -1)]:
        with pytest.raises(OutOfRangeError):
            service(DownloadRequest(name=video.name, offset=offset, length=length))
