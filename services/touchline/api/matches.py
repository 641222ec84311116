"""The RPCs for matches."""

import os
import re
import time
from contextlib import suppress
from dataclasses import dataclass, replace

from google.protobuf.empty_pb2 import Empty

from touchline.api.limits import check_part_count, check_text
from touchline.api.messages import match_message
from touchline.api.paging import page
from touchline.api.references import check_no_job_uses
from touchline.errors import (
    AlreadyExistsError,
    FailedPreconditionError,
    InvalidArgumentError,
    NotFoundError,
)
from touchline.storage.library import Library
from touchline.storage.records import MatchRecord, asset_tag
from touchline.v1.match_pb2 import (
    CreateMatchRequest,
    DeleteMatchRequest,
    GetMatchRequest,
    ListMatchesRequest,
    ListMatchesResponse,
    Match,
)


@dataclass(frozen=True)
class Matches:
    library: Library

    def create_match(self, request: CreateMatchRequest) -> Match:
        given, match_id = request.match, request.match_id or os.urandom(16).hex()
        if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,62}", match_id):
            raise InvalidArgumentError(
                f"{match_id[:80]!r} cannot be a match_id; give up to 63 lower-case letters, "
                "digits and hyphens, starting with a letter or digit."
            )
        check_part_count(len(given.parts))
        check_text("display_name", given.display_name)
        check_text("asset_id", given.asset_id)
        name = f"matches/{match_id}"
        match = MatchRecord(
            name, time.time(), given.display_name, tuple(given.parts), given.asset_id
        )
        with self.library.changing_references():
            if earlier := self.library.matches.find(name):
                if replace(match, created=earlier.created) != earlier:
                    raise AlreadyExistsError(f"{name} is a different match; choose another id.")
                return match_message(earlier)
            for part in match.parts:
                self.library.videos.get(part)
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
