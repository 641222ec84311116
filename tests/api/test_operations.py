import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest
from google.longrunning.operations_proto_pb2 import (
    CancelOperationRequest,
    DeleteOperationRequest,
    GetOperationRequest,
    ListOperationsRequest,
)

from tests.api.service import Service, until
from touchline.api.jobs import operations
from touchline.api.local import LocalApi
from touchline.errors import AlreadyExistsError, CancelledError, FailedPreconditionError
from touchline.storage.objects import put_bytes
from touchline.v1.operation_pb2 import OperationMetadata
from touchline.v1.reel_pb2 import CreateReelRequest, ListReelsRequest, Reel
from touchline.v1.timeline_pb2 import AnalyzeVideoRequest, GetTimelineRequest
from touchline.v1.video_pb2 import DeleteVideoRequest, ListVideosRequest, Video
from touchline.work import ignore_progress


def stage_of(service, operation):
    latest = service(GetOperationRequest(name=operation.name))
    return OperationMetadata.FromString(latest.metadata.value).stage


def held(service, request):
    service.workers.may_analyze.clear()
    operation = service(request)
    until(lambda: stage_of(service, operation) == "Held")
    return operation


def test_one_request_id_sent_many_times_at_once_makes_one_reel(service, video):
    request = CreateReelRequest(parts=[video.name], length=20, request_id="reel / 1")
    with ThreadPoolExecutor(4) as pool:
        started = list(pool.map(service, [request] * 4))
    assert len({operation.name for operation in started}) == 1
    reel = service.result(started[0], Reel)
    assert service.result(service(request), Reel) == reel
    assert list(service(ListReelsRequest()).reels) == [reel]

    request.length = 30
    with pytest.raises(AlreadyExistsError, match="different request"):
        service(request)


def test_two_requests_analyse_a_video_once(service, video):
    first = held(service, AnalyzeVideoRequest(name=video.name))
    second = service(CreateReelRequest(parts=[video.name, video.name]))
    until(lambda: stage_of(service, second).startswith("waiting"))
    service.workers.may_analyze.set()
    assert service.result(first, Video).analyzed
    service.result(second, Reel)
    assert service.workers.analyses == 1

    (key,) = (key for key in service.stored_keys() if key.endswith("embeddings.npz"))
    stored = np.load(io.BytesIO(service.library.store.read(key)))
    assert stored["format"] == 1
    assert stored["vectors"].dtype == np.float16
    assert len(stored["vectors"]) == len(stored["times"]) > 0


def test_cancelling_one_request_leaves_another_for_the_same_video(service, video):
    first = held(service, AnalyzeVideoRequest(name=video.name))
    second = service(AnalyzeVideoRequest(name=video.name))
    assert len(service(ListOperationsRequest(filter="done = false")).operations) == 2
    for refused in (DeleteVideoRequest(name=video.name), DeleteOperationRequest(name=first.name)):
        with pytest.raises(FailedPreconditionError, match="cancel"):
            service(refused)

    service(CancelOperationRequest(name=first.name))
    with pytest.raises(CancelledError):
        service.result(first, Video)
    service.workers.may_analyze.set()
    assert service.result(second, Video).analyzed


def test_a_job_outlives_its_server(service, video):
    operation = held(service, CreateReelRequest(parts=[video.name]))
    service.queue.close()
    restarted = Service(service.library.settings)
    with closing(restarted.queue):
        assert restarted.result(operation, Reel).parts == [video.name]


def test_a_damaged_timeline_is_made_again(service, video):
    service.result(service(AnalyzeVideoRequest(name=video.name)), Video)
    timeline = service(GetTimelineRequest(video=video.name))
    (key,) = (key for key in service.stored_keys() if key.endswith("timeline.json"))
    put_bytes(service.library.store, key, b"{")
    service.result(service(AnalyzeVideoRequest(name=video.name)), Video)
    assert service(GetTimelineRequest(video=video.name)) == timeline


def test_a_file_read_in_place_shares_its_analysis_but_not_its_content(service, short_clip):
    local = LocalApi(service.library.settings)
    timeline = local.analyze_file(short_clip, progress=ignore_progress)
    (video,) = service(ListVideosRequest()).videos
    assert (video.analyzed, video.has_content) == (True, False)
    with pytest.raises(FailedPreconditionError, match="upload it first"):
        service(CreateReelRequest(parts=[video.name], render=True))

    assert service.upload(short_clip.read_bytes()).analyzed
    assert service(GetTimelineRequest(video=video.name)) == timeline
    assert service.workers.analyses == 0


def test_old_operations_are_forgotten(service, video, monkeypatch):
    running = held(service, AnalyzeVideoRequest(name=video.name))
    operations.forget_old_operations(service.library)
    assert len(service(ListOperationsRequest()).operations) == 2
    monkeypatch.setattr(operations, "OPERATION_LIFE_SECONDS", 0)
    operations.forget_old_operations(service.library)
    assert [kept.name for kept in service(ListOperationsRequest()).operations] == [running.name]
