"""A real MinIO on loopback."""

import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import pytest
import urllib3

from touchline.settings import Settings
from touchline.storage.s3 import S3Store

_TOOLS = Path(__file__).parents[2] / ".tools/bin"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture(scope="session")
def minio_if_installed(tmp_path_factory: pytest.TempPathFactory) -> Iterator[dict[str, str]]:
    """The variables that point Touchline at it; none if there is no MinIO."""
    program = shutil.which("minio") or shutil.which("minio", path=_TOOLS)
    if program is None:
        yield {}
        return
    folder = tmp_path_factory.mktemp("minio")
    address, secret = f"127.0.0.1:{free_port()}", os.urandom(16).hex()
    environment = {
        "HOME": str(folder),
        "MINIO_ROOT_USER": "touchline",
        "MINIO_ROOT_PASSWORD": secret,
        "MINIO_UPDATE": "off",
        "MINIO_BROWSER": "off",
    }
    command = [program, "server", "--quiet", "--address", address, str(folder / "data")]
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            while not _ready(address):
                assert process.poll() is None, "MinIO did not start"
                time.sleep(0.1)
            yield {
                "TOUCHLINE_S3_ENDPOINT": f"http://{address}",
                "TOUCHLINE_S3_ACCESS_KEY": "touchline",
                "TOUCHLINE_S3_SECRET_KEY": secret,
            }
        finally:
            process.kill()


@pytest.fixture(scope="session")
def minio(minio_if_installed: dict[str, str]) -> dict[str, str]:
    if not minio_if_installed:
        pytest.skip("minio is neither on PATH nor in .tools/bin")
    return minio_if_installed


@pytest.fixture(scope="session")
def archive(minio: dict[str, str]) -> S3Store:
    """The customer's own bucket, `archive`."""
    bucket = S3Store(Settings.from_environment(minio), "archive")
    bucket.create_bucket()
    return bucket


@pytest.fixture(params=["folder", "s3"])
def settings_for_each_store(request: pytest.FixtureRequest, tmp_path: Path) -> Settings:
    """An empty store of each kind in turn."""
    variables = {"TOUCHLINE_HOME": str(tmp_path / "home")}
    if request.param == "s3":
        variables |= request.getfixturevalue("minio")
        variables["TOUCHLINE_STORE"] = f"s3://touchline/{os.urandom(8).hex()}"
    return Settings.from_environment(variables)


def _ready(address: str) -> bool:
    with suppress(urllib3.exceptions.HTTPError):
        url = f"http://{address}/minio/health/cluster"
        return urllib3.request("GET", url, retries=False, timeout=5).status == 200
    return False
