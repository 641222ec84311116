"""Through real gRPC, on the shared cluster."""

import hashlib
import ipaddress
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
import psutil
import pytest
import urllib3
from google.longrunning import operations_proto_pb2 as longrunning
from google.protobuf.duration_pb2 import Duration
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from prometheus_client.parser import text_string_to_metric_families

from tests.api.service import until
from tests.serving.servers import TOKEN, unseen_copy
from touchline.api.limits import UPLOAD_CHUNK_BYTES
from touchline.api.local import LocalApi
from touchline.client import Client
from touchline.errors import (
    AlreadyExistsError,
    CancelledError,
    DataLossError,
    InvalidArgumentError,
    NotFoundError,
    PermissionDeniedError,
    UnauthenticatedError,
)
from touchline.media.probe import probe
from touchline.media.source import FileSource
from touchline.settings import Settings
from touchline.storage.objects import put_bytes
from touchline.v1 import service_pb2
from touchline.v1.operation_pb2 import OperationMetadata
from touchline.v1.timeline_pb2 import AnalyzeVideoRequest
from touchline.v1.transfer_pb2 import StartUploadRequest, WriteUploadRequest
from touchline.v1.video_pb2 import Video
from touchline.work import ignore_progress

RPCS = [
    *service_pb2.DESCRIPTOR.services_by_name["TouchlineService"].methods,
    *longrunning.DESCRIPTOR.services_by_name["Operations"].methods,
]


def status_of_empty_request(server, rpc, metadata):
    with grpc.insecure_channel(server.address) as channel:
        call = channel.unary_stream(f"/{rpc.containing_service.full_name}/{rpc.name}")
        try:
            list(call(b"", metadata=metadata, timeout=60))
        except grpc.RpcError as error:
            return error.code().name, error.details()
    return "OK", ""


def metric(server, name, **labels):
    answer = urllib3.request(
        "GET", server.metrics_url, headers={"Authorization": f"Bearer {TOKEN}"}
    )
    families = text_string_to_metric_families(answer.data.decode())
    samples = [sample for family in families for sample in family.samples if sample.name == name]
    return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())


def assert_same_segments(found, expected):
    assert [(s.part, s.start, s.end, s.reason) for s in found] == [
        (s.part, s.start, s.end, s.reason) for s in expected
    ]
    assert [s.score for s in found] == pytest.approx([s.score for s in expected], abs=1e-3)


def test_a_match_gives_the_same_reel_as_in_process(server, client, drawn_match, tmp_path):
    output, stages = tmp_path / "reel.mp4", set()
    reel = client.highlights(
        [drawn_match.path], length=30, output=output, progress=lambda stage, _: stages.add(stage)
    )
    assert probe(FileSource(output, "reel")).duration == pytest.approx(reel.duration, abs=0.2)
    assert hashlib.sha256(output.read_bytes()).hexdigest() == reel.file.sha256
    assert "rendering" in stages
    assert client.get_reel(reel.name) == reel
    assert list((server.home / "scratch").iterdir()) == []

    local = LocalApi(Settings.from_environment())
    expected = local.highlights(
        [drawn_match.path], length=30, output=None, progress=ignore_progress
    )
    assert_same_segments(reel.segments, expected.segments)
    timeline = local.analyze_file(drawn_match.path, progress=ignore_progress)
    served = client.get_timeline(timeline.video)
    assert (served.shots, served.replays) == (timeline.shots, timeline.replays)


def test_requests_at_once_share_one_analysis_and_are_counted(server, client, short_clip, tmp_path):
    path = unseen_copy(short_clip, tmp_path)
    seconds = metric(server, "touchline_video_seconds_total", work="analysis")
    requests = metric(server, "touchline_requests_total", method="AnalyzeVideo", code="OK")
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(client.analyze_file, [path] * 3)
    assert others == [first, first]
    assert metric(server, "touchline_video_seconds_total", work="analysis") - seconds == (
        pytest.approx(3)
    )
    assert metric(server, "touchline_requests_total", method="AnalyzeVideo") >= requests + 3
    assert metric(server, "touchline_stage_seconds_count", stage="storing") > 0


def test_an_upload_resumes_and_is_then_skipped(client, short_clip, tmp_path):
    def sent_from(path):
        reports = []
        video = client.upload(path, progress=lambda *report: reports.append(report))
        return video, [done for stage, done in reports if stage == "uploading"]

    path = unseen_copy(short_clip, tmp_path, padding=2 * UPLOAD_CHUNK_BYTES)
    data = path.read_bytes()
    start = StartUploadRequest(size_bytes=len(data), sha256=hashlib.sha256(data).hexdigest())
    name = client.call("StartUpload", start).upload.name
    client.call("WriteUpload", WriteUploadRequest(name=name, data=data[:UPLOAD_CHUNK_BYTES]))
    video, shares = sent_from(path)
    assert shares[0] == UPLOAD_CHUNK_BYTES / path.stat().st_size
    assert sent_from(path) == (video, [])

    client.download(video.name, tmp_path / "back.mp4")
    assert (tmp_path / "back.mp4").read_bytes() == path.read_bytes()


def test_a_damaged_download_leaves_no_file(server, client, short_clip, tmp_path):
    path = unseen_copy(short_clip, tmp_path)
    video = client.upload(path)
    (server.home / "store/data" / video.name / "content").write_bytes(bytes(video.size_bytes))
    with pytest.raises(DataLossError):
        client.download(video.name, tmp_path / "back.mp4")
    assert list(tmp_path.iterdir()) == [path]
    client.delete_video(video.name)


def test_a_running_job_is_watched_and_cancelled(server, client, short_clip, tmp_path):
    video = client.upload(unseen_copy(short_clip, tmp_path))
    embedding = server.replica("embedding")
    embedding.suspend()  # so that the job cannot end before it is cancelled
    try:
        name = client.call("AnalyzeVideo", AnalyzeVideoRequest(name=video.name)).name
        until(lambda: OperationMetadata.FromString(client.get_operation(name).metadata.value).tries)
        brief = longrunning.WaitOperationRequest(name=name, timeout=Duration(nanos=1000))
        assert not client.call("WaitOperation", brief).done
        client.cancel_operation(name)
    finally:
        embedding.resume()
    with pytest.raises(CancelledError):
        client.wait(name, Video())
    assert client.call("WaitOperation", longrunning.WaitOperationRequest(name=name)).done
    assert not client.get_video(video.name).analyzed


def test_from_a_bucket_to_a_bucket(client, archive, drawn_match):
    put_bytes(archive, "in/final 1.mp4", drawn_match.path.read_bytes())
    video = client.import_video("s3://archive/in/final 1.mp4")
    match = client.create_match([video.name], asset_id="MAM-1")
    assert list(client.list_matches(asset_id="MAM-1")) == [match]
    reel = client.create_reel(match=match.name, length=15, output_uri="s3://archive/out/final.mp4")
    assert hashlib.sha256(archive.read("out/final.mp4")).hexdigest() == reel.file.sha256
    assert list(client.list_reels(match=match.name)) == [reel]

    with pytest.raises(AlreadyExistsError):
        client.create_reel(match=match.name, output_uri="s3://archive/out/final.mp4")
    with pytest.raises(NotFoundError):
        client.import_video("s3://archive/in/absent.mp4")
    with pytest.raises(PermissionDeniedError):
        client.import_video("s3://archive/out/final.mp4")
    client.delete_reel(reel.name)
    client.delete_match(match.name)
    assert archive.size("out/final.mp4") == reel.file.size_bytes


def test_a_lone_path_or_name_is_a_match_in_one_part(client, short_clip):
    video = client.upload(short_clip).name
    assert client.highlights(short_clip).parts == [video]
    assert client.highlights(str(short_clip)).parts == [video]
    assert client.create_reel(parts=video).parts == [video]
    match = client.create_match(video)
    assert match.parts == [video]
    client.delete_match(match.name)


def test_a_download_is_refused_a_misleading_name(client, tmp_path):
    with pytest.raises(InvalidArgumentError, match=r"ends in \.mp4"):
        client.download("reels/a", tmp_path / "reel.mov")
    with pytest.raises(InvalidArgumentError, match="names a folder"):
        client.download("videos/a", f"{tmp_path}/new/")


def test_bad_input_gets_its_status_and_the_server_stays_up(client, tmp_path):
    (tmp_path / "notes.mp4").write_text("Team sheet")
    with pytest.raises(InvalidArgumentError, match=r"^notes\.mp4 is not a readable video"):
        client.upload(tmp_path / "notes.mp4")
    with pytest.raises(InvalidArgumentError, match="1 second or more"):
        client.create_reel(parts=["videos/a"], length=0.5)
    with pytest.raises(NotFoundError, match="operations/a does not exist"):
        client.wait("operations/a", Video())
    list(client.list_videos())


@pytest.mark.parametrize("rpc", RPCS, ids=lambda rpc: rpc.name)
def test_every_rpc_wants_the_token_and_explains_an_empty_request(server, rpc):
    for metadata in ([], [("authorization", f"Bearer {TOKEN}x")]):
        assert status_of_empty_request(server, rpc, metadata)[0] == "UNAUTHENTICATED"
    code, details = status_of_empty_request(server, rpc, [("authorization", f"Bearer {TOKEN}")])
    assert code == ("OK" if rpc.name.startswith("List") else "INVALID_ARGUMENT")
    assert "\n" not in details


def test_metrics_want_the_token_but_health_does_not(server):
    assert urllib3.request("GET", server.metrics_url).status == 401
    with Client(server.address) as stranger, pytest.raises(UnauthenticatedError):
        stranger.get_video("videos/a")
    with grpc.insecure_channel(server.address) as channel:
        health = HealthStub(channel)
        assert health.Check(HealthCheckRequest()).status == HealthCheckResponse.SERVING
        assert next(health.Watch(HealthCheckRequest())).status == HealthCheckResponse.SERVING


def test_every_listener_is_on_loopback(server):
    sockets = server.sockets()
    assert sum(found.status == psutil.CONN_LISTEN for found in sockets) > 10
    for found in sockets:
        if found.status == psutil.CONN_LISTEN:
            address = ipaddress.ip_address(found.laddr.ip)
            assert (getattr(address, "ipv4_mapped", None) or address).is_loopback, found


def test_ray_is_told_not_to_report(server):
    (dashboard,) = (p for p in server.processes() if "dashboard.py" in " ".join(p.cmdline()))
    environment = dashboard.environ()
    assert environment["RAY_USAGE_STATS_ENABLED"] == "0"
    assert Path(environment["HOME"], "ray_bootstrap_config.yaml").exists()
