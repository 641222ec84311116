"""`touchline serve` as a user runs it."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest

from touchline.client import Client

COMMAND = [sys.executable, "-m", "touchline.cli"]
TOKEN = "a-token-for-the-tests"


@dataclass
class RunningServer:
    process: subprocess.Popen[str]
    address: str
    metrics_url: str
    home: Path

    def client(self) -> Client:
        return Client(self.address, token=TOKEN)

    def processes(self) -> list[psutil.Process]:
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def replica(self, deployment: str) -> psutil.Process:
        for process in self.processes():
            with suppress(psutil.Error):
                if f"ServeReplica:touchline:{deployment}" in " ".join(process.cmdline()):
                    return process
        raise LookupError(deployment)

    def sockets(self) -> list:
        found = []
        for process in self.processes():
            with suppress(psutil.Error):
                found += process.net_connections("inet")
        return found


def still_running(processes: list[psutil.Process]) -> list[psutil.Process]:
    running = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                running.append(process)
    return running


@contextmanager
def serving(home: Path, **variables: str) -> Iterator[RunningServer]:
    environment = os.environ | {"TOUCHLINE_HOME": str(home), "TOUCHLINE_PORT": "0"} | variables
    with subprocess.Popen(
        [*COMMAND, "serve", "--json"], env=environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            ready = process.stdout.readline()
            assert ready, "the server did not start"
            yield RunningServer(process, **json.loads(ready), home=home)
        finally:
            process.send_signal(signal.SIGTERM)


@pytest.fixture(scope="session")
def server(
    tmp_path_factory: pytest.TempPathFactory, minio_if_installed: dict[str, str]
) -> Iterator[RunningServer]:
    """One server for the whole run, on the embedded store, with a token."""
    variables = minio_if_installed and minio_if_installed | {
        "TOUCHLINE_IMPORT_PREFIXES": "s3://archive/in",
        "TOUCHLINE_OUTPUT_PREFIXES": "s3://archive/out",
    }
    with serving(tmp_path_factory.mktemp("server"), TOUCHLINE_TOKEN=TOKEN, **variables) as running:
        yield running


@pytest.fixture
def client(server: RunningServer) -> Iterator[Client]:
    with server.client() as client:
        yield client


def unseen_copy(video: Path, folder: Path, padding: int = 0) -> Path:
    """The same MP4 under a new checksum, by way of a box that players skip."""
    filler = os.urandom(16) + bytes(padding)
    copy = folder / f"copy-{filler[:4].hex()}.mp4"
    copy.write_bytes(video.read_bytes() + (8 + len(filler)).to_bytes(4) + b"free" + filler)
    return copy
