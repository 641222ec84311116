"""What every test shares: a clean environment, real servers, and small videos."""

import os
from collections.abc import Iterator
from pathlib import Path

import pytest
from hypothesis import settings

from tests.media.clips import Recipe, make_clip

pytest_plugins = [
    "tests.drawn",
    "tests.footage",
    "tests.storage.minio_server",
    "tests.serving.servers",
]

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture(scope="session", autouse=True)
def _own_home(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """No test sees the developer's settings, or touches their store."""
    kept = ("TOUCHLINE_TEST_", "TOUCHLINE_ENCODER_FOLDER")
    with pytest.MonkeyPatch.context() as patch:
        for variable in list(os.environ):
            if variable.startswith("TOUCHLINE_") and not variable.startswith(kept):
                patch.delenv(variable)
        patch.setenv("TOUCHLINE_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def short_clip(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Three seconds in which nothing happens."""
    return make_clip(tmp_path_factory.mktemp("short") / "short.mp4", Recipe(frames=75)).path
