"""Delivering a reel into the customer's own bucket."""

import hashlib
import io
import os
from contextlib import closing

import pytest

from tests.api.service import Service
from touchline.api.work import editor
from touchline.errors import AlreadyExistsError, UnavailableError
from touchline.settings import Settings
from touchline.storage.buckets import deliver
from touchline.storage.collection import Collection
from touchline.storage.objects import put_bytes
from touchline.timeline import Reel, Segment
from touchline.v1 import reel_pb2


@pytest.fixture
def service(minio, tmp_path, monkeypatch):
    """Its reels are the first second of any video."""
    reel = Reel((Segment(part=0, start=0, end=1, score=1, reason="The kick-off"),))
    monkeypatch.setattr(editor, "choose_highlights", lambda *arguments: reel)
    variables = {"TOUCHLINE_HOME": str(tmp_path), "TOUCHLINE_OUTPUT_PREFIXES": "s3://archive/out"}
    service = Service(Settings.from_environment(minio | variables), pauses=(0,))
    with closing(service.queue):
        yield service


@pytest.fixture
def key():
    return f"out/{os.urandom(8).hex()}.mp4"


def delivered_reel(service, video, key):
    request = reel_pb2.CreateReelRequest(parts=[video.name], output_uri=f"s3://archive/{key}")
    return service.result(service(request), reel_pb2.Reel)


@pytest.mark.parametrize("writer", ["the customer", "another job"])
def test_an_object_that_appears_during_the_job_is_kept(
    service, video, archive, key, writer, monkeypatch
):
    def render_and_be_overtaken(*arguments, **options):
        render(*arguments, **options)
        if writer == "the customer":
            put_bytes(archive, key, b"theirs")
        else:
            settings = service.library.settings
            deliver(settings, f"s3://archive/{key}", io.BytesIO(b"theirs"), 6, reel="reels/other")

    render = editor.render
    monkeypatch.setattr(editor, "render", render_and_be_overtaken)
    with pytest.raises(AlreadyExistsError, match=key):
        delivered_reel(service, video, key)
    assert archive.read(key) == b"theirs"
    assert [stored for stored in service.stored_keys() if "reels/" in stored] == []


def test_a_job_that_broke_off_after_delivering_succeeds_on_its_next_try(
    service, video, archive, key, monkeypatch
):
    def save_all_but_the_first_reel(collection, record):
        if collection.plural == "reels" and not sizes_at_the_fault:
            sizes_at_the_fault.append(archive.size(key))
            raise UnavailableError("A worker process stopped.")
        save(collection, record)

    save, sizes_at_the_fault = Collection.save, []
    monkeypatch.setattr(Collection, "save", save_all_but_the_first_reel)
    reel = delivered_reel(service, video, key)
    assert sizes_at_the_fault[0] > 0
    assert hashlib.sha256(archive.read(key)).hexdigest() == reel.file.sha256
