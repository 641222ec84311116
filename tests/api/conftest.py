from contextlib import closing

import pytest

from tests.api.service import Service
from touchline.api import limits


@pytest.fixture
def service(settings_for_each_store):
    service = Service(settings_for_each_store)
    with closing(service.queue):
        yield service


@pytest.fixture
def clip_bytes(short_clip, monkeypatch):
    """A video that takes four chunks to upload."""
    data = short_clip.read_bytes()
    monkeypatch.setattr(limits, "UPLOAD_CHUNK_BYTES", len(data) // 4 + 1)
    return data


@pytest.fixture
def video(service, short_clip):
    return service.upload(short_clip.read_bytes())
