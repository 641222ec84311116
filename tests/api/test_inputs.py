"""Files, and the requests that name them."""

import hashlib
import io
import zipfile

import pytest

from touchline.api.work import shelf
from touchline.errors import FailedPreconditionError, InvalidArgumentError, NotFoundError
from touchline.v1.evaluation_pb2 import EvaluateSoccerHighRequest, Evaluation
from touchline.v1.file_pb2 import DeleteFileRequest, File, FinishFileUploadRequest, Folder
from touchline.v1.match_pb2 import CreateMatchRequest, DeleteMatchRequest, KickOff, Match
from touchline.v1.reel_pb2 import CreateReelRequest, Reel
from touchline.v1.transfer_pb2 import DownloadRequest, StartUploadRequest, WriteUploadRequest

FEED = b"half,time,event,player\n1,0:01,goal,Four\n"


def start(service, data):
    sha256 = hashlib.sha256(data).hexdigest()
    return service(
        StartUploadRequest(display_name="sent", size_bytes=len(data), sha256=sha256, as_file=True)
    )


def send(service, data):
    upload = start(service, data).upload
    service(WriteUploadRequest(name=upload.name, data=data))
    return service.result(service(FinishFileUploadRequest(name=upload.name)), File).name


def test_a_file_is_stored_once_and_leaves_nothing_when_deleted(service):
    name = send(service, FEED)
    assert start(service, FEED).file.name == name
    assert service(DownloadRequest(name=name)).data == FEED
    service(DeleteFileRequest(name=name))
    assert service.stored_keys() == []


def test_a_match_lends_its_feed_and_kick_offs_to_its_reels(service, video):
    feed = send(service, FEED)
    given = Match(parts=[video.name], feed=[feed], kick_offs=[KickOff(period=1)])
    match = service(CreateMatchRequest(match=given))
    assert (match.feed, match.kick_offs) == (given.feed, given.kick_offs)
    (segment,) = service.result(service(CreateReelRequest(match=match.name)), Reel).segments
    assert (segment.label, segment.player, segment.minute) == ("goal", "Four", "1'")

    later = send(service, FEED.replace(b"Four", b"Five"))
    reel = service.result(service(CreateReelRequest(match=match.name, feed=[later])), Reel)
    assert reel.segments[0].player == "Five"

    with pytest.raises(FailedPreconditionError, match=f"is the feed of {match.name}"):
        service(DeleteFileRequest(name=feed))
    service(DeleteMatchRequest(name=match.name, force=True))
    service(DeleteFileRequest(name=feed))


def test_what_is_wrong_with_a_request_is_refused_before_any_analysis(service, video):
    malformed = send(service, FEED + b"1,soon,goal,Nine\n")
    for wrong, error, reason in [
        ({"feed": [malformed]}, InvalidArgumentError, "row 3"),
        ({"feed": [video.name]}, InvalidArgumentError, "not the name of one of the files"),
        ({"style": "/etc/passwd"}, InvalidArgumentError, "not the name of one of the styles"),
        ({"style": "styles/absent"}, NotFoundError, "does not exist"),
        ({"kick_offs": [KickOff(period=5)]}, InvalidArgumentError, "from 1 to 4"),
        ({"weights": {"goal": float("inf")}}, InvalidArgumentError, "from 0 to 100"),
    ]:
        with pytest.raises(error, match=reason):
            service(CreateReelRequest(parts=[video.name], **wrong))
    assert service.workers.analyses == 0


def test_a_retry_is_known_whatever_the_order_of_its_weights(service, video):
    weights = {"goal": 2, "shot": 3, "card": 4, "foul": 5, "corner": 6}
    first, second = (
        service(CreateReelRequest(parts=[video.name], weights=dict(order), request_id="one"))
        for order in (weights.items(), reversed(weights.items()))
    )
    assert first.name == second.name


def test_an_archive_must_be_a_zip_of_a_modest_size(service, monkeypatch):
    def evaluate(data):
        request = EvaluateSoccerHighRequest(data=Folder(archive=send(service, data)))
        service.result(service(request), Evaluation)

    with pytest.raises(InvalidArgumentError, match="is not a ZIP file"):
        evaluate(FEED)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("validation.txt", bytes(3 * 1024**2))
    monkeypatch.setattr(shelf, "MAX_ARCHIVE_BYTES", 2 * 1024**2)
    with pytest.raises(InvalidArgumentError, match="unpacks to over"):
        evaluate(packed.getvalue())
