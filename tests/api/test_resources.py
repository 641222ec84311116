import pytest

from touchline.errors import (
    AlreadyExistsError,
    FailedPreconditionError,
    InvalidArgumentError,
    NotFoundError,
)
from touchline.v1.match_pb2 import (
    CreateMatchRequest,
    DeleteMatchRequest,
    GetMatchRequest,
    ListMatchesRequest,
    Match,
)
from touchline.v1.reel_pb2 import CreateReelRequest, GetReelRequest, ListReelsRequest, Reel
from touchline.v1.timeline_pb2 import GetTimelineRequest
from touchline.v1.transfer_pb2 import DownloadRequest
from touchline.v1.video_pb2 import DeleteVideoRequest


def create_match(service, video, match_id, **fields):
    return service(CreateMatchRequest(match_id=match_id, match=Match(parts=[video.name], **fields)))


def test_creating_a_match_is_safe_to_repeat(service, video):
    title = 'Köln 1:0 "東京" [b] {0} %s\n'
    match = create_match(service, video, "final", display_name=title, asset_id="../MAM 7")
    assert service(GetMatchRequest(name="matches/final")).display_name == title
    assert create_match(service, video, "final", display_name=title, asset_id="../MAM 7") == match
    with pytest.raises(AlreadyExistsError):
        create_match(service, video, "final")


@pytest.mark.parametrize(
    ("match_id", "parts", "error"),
    [
        ("a", [], InvalidArgumentError),
        ("a", ["videos/a"] * 33, InvalidArgumentError),
        ("A/b", ["videos/a"], InvalidArgumentError),
        ("a", ["/srv/match.mp4"], InvalidArgumentError),
        ("a", ["videos/a"], NotFoundError),
    ],
)
def test_a_bad_match_is_refused(service, match_id, parts, error):
    with pytest.raises(error):
        service(CreateMatchRequest(match_id=match_id, match=Match(parts=parts)))


def test_pages_miss_nothing_while_the_list_shrinks(service, video):
    ids = ["a", "a-1", "a0", "b", "c", "c-d"]
    wanted = {create_match(service, video, id, asset_id="cup").name for id in ids}
    create_match(service, video, "other", asset_id="league")
    seen, request = [], ListMatchesRequest(page_size=2, asset_id="cup")
    for _ in range(3):
        response = service(request)
        seen += [match.name for match in response.matches]
        service(DeleteMatchRequest(name=seen[-1]))
        request.page_token = response.next_page_token
    assert sorted(seen) == sorted(wanted)
    assert not request.page_token


def test_a_page_token_serves_only_its_own_list(service, video):
    for match_id in "ab":
        create_match(service, video, match_id)
    token = service(ListMatchesRequest(page_size=1)).next_page_token
    for request in (
        ListMatchesRequest(page_token=token, asset_id="cup"),
        ListReelsRequest(page_token=token),
        ListMatchesRequest(page_token="é!"),
        ListMatchesRequest(page_size=-1),
    ):
        with pytest.raises(InvalidArgumentError):
            service(request)


@pytest.mark.parametrize("length", [0, -1, float("nan"), float("inf")])
def test_a_bad_length_is_refused_at_once(service, length):
    with pytest.raises(InvalidArgumentError, match="1 second or more"):
        service(CreateReelRequest(parts=["videos/a"], length=length))


def test_deleting_spares_what_is_in_use_and_leaves_no_orphan(service, video):
    with pytest.raises(FailedPreconditionError, match="AnalyzeVideo"):
        service(GetTimelineRequest(video=video.name))
    match = create_match(service, video, "final", asset_id="7")
    reel = service.result(service(CreateReelRequest(match=match.name, render=True)), Reel)
    assert list(service(ListReelsRequest(match=match.name)).reels) == [reel]

    assert reel.note
    assert not reel.segments
    with pytest.raises(FailedPreconditionError, match="no file"):
        service(DownloadRequest(name=reel.name))

    with pytest.raises(FailedPreconditionError, match="matches/final"):
        service(DeleteVideoRequest(name=video.name))
    with pytest.raises(FailedPreconditionError, match="force"):
        service(DeleteMatchRequest(name=match.name))
    service(DeleteMatchRequest(name=match.name, force=True))
    service(DeleteVideoRequest(name=video.name))
    with pytest.raises(NotFoundError):
        service(GetReelRequest(name=reel.name))
    assert service.stored_keys() == []
