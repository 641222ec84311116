"""Servers that are stopped, killed and restarted."""

import ipaddress
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.api.service import until
from tests.serving.servers import COMMAND, TOKEN, serving, still_running, unseen_copy
from tests.serving.test_server import assert_same_segments
from tests.storage.minio_server import free_port
from touchline.api.local import LocalApi
from touchline.settings import Settings
from touchline.v1.operation_pb2 import OperationMetadata
from touchline.v1.reel_pb2 import CreateReelRequest, Reel
from touchline.work import ignore_progress

pytestmark = pytest.mark.cluster


def metadata_of(client, name):
    return OperationMetadata.FromString(client.get_operation(name).metadata.value)


def half_done_reel(client, path):
    request = CreateReelRequest(parts=[client.upload(path).name], length=30, render=True)
    name = client.call("CreateReel", request).name
    until(lambda: metadata_of(client, name).stage not in ("queued", "starting"))
    return name


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_server_leaves_no_process_and_loses_no_job(stop, drawn_match, tmp_path):
    port = str(free_port())
    with serving(tmp_path, TOUCHLINE_PORT=port) as first, first.client() as client:
        name = half_done_reel(client, drawn_match.path)
        processes = first.processes()
        first.process.send_signal(stop)
        if stop == signal.SIGKILL:
            until(lambda: not still_running(processes))
        else:
            assert first.process.wait() == 0
            assert still_running(processes) == []

        with ThreadPoolExecutor() as pool:
            watching = pool.submit(client.wait, name, Reel())
            with serving(tmp_path, TOUCHLINE_PORT=port):
                assert [watching.result()] == list(client.list_reels())
                assert metadata_of(client, name).tries == (2 if stop == signal.SIGKILL else 1)


def test_ctrl_c_during_start_up_leaves_no_process(tmp_path):
    environment = os.environ | {"TOUCHLINE_HOME": str(tmp_path)}
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], env=environment) as process:
        parent = psutil.Process(process.pid)
        until(lambda: len(parent.children(recursive=True)) >= 6)
        processes = parent.children(recursive=True)
        process.send_signal(signal.SIGINT)
    assert process.returncode == 0
    assert still_running(processes) == []


def test_on_minio_a_job_survives_the_death_of_any_replica(minio, drawn_match, tmp_path):
    expected = LocalApi(Settings.from_environment()).highlights(
        [drawn_match.path], length=30, output=None, progress=ignore_progress
    )
    store = f"s3://touchline/{os.urandom(8).hex()}"
    with serving(tmp_path, TOUCHLINE_STORE=store, **minio) as server, server.client() as client:
        for deployment in ("analysis", "embedding", "jobs", "ingress"):
            name = half_done_reel(client, unseen_copy(drawn_match.path, tmp_path))
            server.replica(deployment).kill()
            assert_same_segments(client.wait(name, Reel()).segments, expected.segments)
        assert len(list(client.list_reels())) == 4
    assert not (tmp_path / "store").exists()


def test_only_the_api_follows_the_configured_address(tmp_path):
    with serving(tmp_path, TOUCHLINE_HOST="127.0.0.2", TOUCHLINE_TOKEN=TOKEN) as server:
        moved = set()
        for found in server.sockets():
            address = ipaddress.ip_address(found.laddr.ip)
            host = str(getattr(address, "ipv4_mapped", None) or address)
            if found.status == psutil.CONN_LISTEN and host != "127.0.0.1":
                moved.add(f"{host}:{found.laddr.port}")
        assert moved == {server.address, server.metrics_url.split("/")[2]}
