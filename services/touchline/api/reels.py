"""The RPCs that read and delete reels."""

from dataclasses import dataclass

from google.protobuf.empty_pb2 import Empty

from touchline.api.messages import reel_message
from touchline.api.paging import page
from touchline.storage.library import Library
from touchline.v1.reel_pb2 import (
    DeleteReelRequest,
    GetReelRequest,
    ListReelsRequest,
    ListReelsResponse,
    Reel,
)


@dataclass(frozen=True)
class Reels:
    library: Library

    def get_reel(self, request: GetReelRequest) -> Reel:
        return reel_message(self.library.reels.get(request.name))

    def list_reels(self, request: ListReelsRequest) -> ListReelsResponse:
        match = request.match and self.library.matches.get(request.match).name
        reels, token = page(self.library.reels, request, match)
        return ListReelsResponse(reels=map(reel_message, reels), next_page_token=token)

    def delete_reel(self, request: DeleteReelRequest) -> Empty:
        self.library.reels.delete(request.name)
        return Empty()
