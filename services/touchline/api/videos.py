"""The RPCs that read and delete videos."""

from dataclasses import dataclass

from google.protobuf.empty_pb2 import Empty

from touchline.api.messages import timeline_message, video_message
from touchline.api.paging import page
from touchline.api.references import check_no_job_uses
from touchline.api.timelines import stored_timeline
from touchline.errors import FailedPreconditionError
from touchline.storage.library import Library
from touchline.v1.timeline_pb2 import GetTimelineRequest, Timeline
from touchline.v1.video_pb2 import (
    DeleteVideoRequest,
    GetVideoRequest,
    ListVideosRequest,
    ListVideosResponse,
    Video,
)


@dataclass(frozen=True)
class Videos:
    library: Library

    def get_video(self, request: GetVideoRequest) -> Video:
        return video_message(self.library, self.library.videos.get(request.name))

    def list_videos(self, request: ListVideosRequest) -> ListVideosResponse:
        videos, token = page(self.library.videos, request)
        return ListVideosResponse(
            videos=[video_message(self.library, video) for video in videos], next_page_token=token
        )

    def get_timeline(self, request: GetTimelineRequest) -> Timeline:
        video = self.library.videos.get(request.video)
        return timeline_message(video.name, stored_timeline(self.library, video.name))

    def delete_video(self, request: DeleteVideoRequest) -> Empty:
        name = self.library.videos.checked(request.name)

        def refuse() -> None:
            raise FailedPreconditionError(f"{name} is being analysed; wait for that to end.")

        with self.library.changing_references():
            check_no_job_uses(self.library, name)
            if match := next(self.library.matches.scan(tag=name), None):
                raise FailedPreconditionError(
                    f"{name} is a part of {match.name}; delete the match first."
                )
            with self.library.locks.hold(name, when_busy=refuse):
                self.library.videos.delete(name)
        return Empty()
