"""The RPCs for matches."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from google.protobuf.empty_pb2 import Empty

from touchline.api.briefs import kick_off_messages, kick_offs_of
from touchline.api.limits import check_part_count, check_text
from touchline.api.messages import match_message
from touchline.api.paging import page
from touchline.api.references import check_no_job_uses
from touchline.api.work.shelf import feed_in
from touchline.errors import (
    AlreadyExistsError,
    FailedPreconditionError,
    NotFoundError,
)
from touchline.storage.collection import check_id
from touchline.storage.library import Library
from touchline.storage.records import MatchRecord, asset_tag
from touchline.timeline import Feed
from touchline.v1.match_pb2 import (
    CreateMatchRequest,
    DeleteMatchRequest,
    GetMatchRequest,
    ListMatchesRequest,
    ListMatchesResponse,
    Match,
)
from touchline.v1.reel_pb2 import CreateReelRequest


def stored_feed(library: Library, files: Sequence[str]) -> Feed | None:
    return feed_in([library.plain_file(library.files.get(name)) for name in files])


def with_its_match(library: Library, request: CreateReelRequest) -> CreateReelRequest:
    """A copy that has the match's parts, and its feed and kick-offs unless it has its own."""
    whole = CreateReelRequest()
    whole.CopyFrom(request)
    if request.match:
        match = library.matches.get(request.match)
        whole.parts.extend(match.parts)
        whole.feed.extend(() if request.feed else match.feed)
        whole.kick_offs.extend(() if request.kick_offs else kick_off_messages(match.kick_offs))
    return whole


@dataclass(frozen=True)
class Matches:
    library: Library

    def create_match(self, request: CreateMatchRequest) -> Match:
        given, match_id = request.match, request.match_id or os.urandom(16).hex()
        check_id("a match_id", match_id)
        check_part_count(len(given.parts))
        check_text("display_name", given.display_name)
        check_text("asset_id", given.asset_id)
        name = f"matches/{match_id}"
        match = MatchRecord(
            name,
            time.time(),
            given.display_name,
            tuple(given.parts),
            given.asset_id,
            tuple(given.feed),
            kick_offs_of(given.kick_offs, len(given.parts)),
        )
        stored_feed(self.library, match.feed)
        with self.library.changing_references():
            if earlier := self.library.matches.find(name):
                if replace(match, created=earlier.created) != earlier:
                    raise AlreadyExistsError(f"{name} is a different match; choose another id.")
                return match_message(earlier)
            for part in match.parts:
                self.library.videos.get(part)
            for file in match.feed:
                self.library.files.get(file)
            self.library.matches.save(match)
        return match_message(match)

    def get_match(self, request: GetMatchRequest) -> Match:
        return match_message(self.library.matches.get(request.name))

    def list_matches(self, request: ListMatchesRequest) -> ListMatchesResponse:
        check_text("asset_id", request.asset_id)
        tag = request.asset_id and asset_tag(request.asset_id)
        matches, token = page(self.library.matches, request, tag)
        return ListMatchesResponse(matches=map(match_message, matches), next_page_token=token)

    def delete_match(self, request: DeleteMatchRequest) -> Empty:
        name = self.library.matches.checked(request.name)
        with self.library.changing_references():
            check_no_job_uses(self.library, name)
            for reel in self.library.reels.scan(tag=name):
                if not request.force:
                    raise FailedPreconditionError(
                        f"{name} has reels; delete them first, or use force to delete them with it."
                    )
                with suppress(NotFoundError):
                    self.library.reels.delete(reel.name)
            self.library.matches.delete(name)
        return Empty()
