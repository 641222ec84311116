"""Each resource's RPCs, as methods."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Unpack

from touchline.api.briefs import Texts, Wishes, reel_request, texts, typed_kick_offs
from touchline.api.commands import Commands
from touchline.client.connection import new_id
from touchline.client.transfers import Transfers
from touchline.v1 import (
    classification_pb2,
    file_pb2,
    match_pb2,
    reel_pb2,
    style_pb2,
    timeline_pb2,
    video_pb2,
)
from touchline.work import Progress, ignore_progress


class Client(Transfers, Commands):
    """`Commands` go from files to results in one call. The methods here take them step by step."""

    # Videos

    def analyze_file(
        self, path: str | Path, *, progress: Progress = ignore_progress
    ) -> timeline_pb2.Timeline:
        return self.analyze(self.upload(path, progress=progress).name, progress=progress)

    def import_video(
        self, uri: str, *, request_id: str = "", progress: Progress = ignore_progress
    ) -> video_pb2.Video:
        request = video_pb2.ImportVideoRequest(uri=uri, request_id=request_id)
        return self._perform(request, video_pb2.Video(), progress)

    def analyze(
        self, video: str, *, request_id: str = "", progress: Progress = ignore_progress
    ) -> timeline_pb2.Timeline:
        request = timeline_pb2.AnalyzeVideoRequest(name=video, request_id=request_id)
        self._perform(request, video_pb2.Video(), progress)
        return self.get_timeline(video)

    def get_timeline(self, video: str) -> timeline_pb2.Timeline:
        return self._call(self._service.GetTimeline, timeline_pb2.GetTimelineRequest(video=video))

    def get_video(self, name: str) -> video_pb2.Video:
        return self._call(self._service.GetVideo, video_pb2.GetVideoRequest(name=name))

    def list_videos(self) -> Iterator[video_pb2.Video]:
        return self._list("videos", video_pb2.ListVideosRequest())

    def delete_video(self, name: str) -> None:
        self._call(self._service.DeleteVideo, video_pb2.DeleteVideoRequest(name=name))

    # Matches

    def create_match(
        self,
        parts: str | Sequence[str],
        *,
        match_id: str = "",
        display_name: str = "",
        asset_id: str = "",
        feed: str | Sequence[str] = (),
        kick_offs: Texts = (),
    ) -> match_pb2.Match:
        match = match_pb2.Match(
            parts=texts(parts),
            display_name=display_name,
            asset_id=asset_id,
            feed=texts(feed),
            kick_offs=typed_kick_offs(kick_offs, len(texts(parts))),
        )
        request = match_pb2.CreateMatchRequest(match=match, match_id=match_id or new_id())
        return self._call(self._service.CreateMatch, request)

    def get_match(self, name: str) -> match_pb2.Match:
        return self._call(self._service.GetMatch, match_pb2.GetMatchRequest(name=name))

    def list_matches(self, *, asset_id: str = "") -> Iterator[match_pb2.Match]:
        return self._list("matches", match_pb2.ListMatchesRequest(asset_id=asset_id))

    def delete_match(self, name: str, *, force: bool = False) -> None:
        self._call(self._service.DeleteMatch, match_pb2.DeleteMatchRequest(name=name, force=force))

    # Reels

    def create_reel(
        self,
        *,
        match: str = "",
        parts: str | Sequence[str] = (),
        feed: str | Sequence[str] = (),
        style: str = "",
        features: str | Sequence[str] = (),
        render: bool = False,
        output_uri: str = "",
        request_id: str = "",
        progress: Progress = ignore_progress,
        **wishes: Unpack[Wishes],
    ) -> reel_pb2.Reel:
        request = reel_pb2.CreateReelRequest(
            match=match,
            parts=texts(parts),
            feed=texts(feed),
            style=style,
            features=texts(features),
            render=render,
            output_uri=output_uri,
            request_id=request_id,
        )
        # Which part a kick-off is in can depend on how many there are.
        videos = self.get_match(match).parts if match and "kick_offs" in wishes else request.parts
        request.MergeFrom(reel_request(wishes, len(videos)))
        return self._perform(request, reel_pb2.Reel(), progress)

    def get_reel(self, name: str) -> reel_pb2.Reel:
        return self._call(self._service.GetReel, reel_pb2.GetReelRequest(name=name))

    def list_reels(self, *, match: str = "") -> Iterator[reel_pb2.Reel]:
        return self._list("reels", reel_pb2.ListReelsRequest(match=match))

    def delete_reel(self, name: str) -> None:
        self._call(self._service.DeleteReel, reel_pb2.DeleteReelRequest(name=name))

    def _make_reel(
        self, request: reel_pb2.CreateReelRequest, output: str | Path | None, progress: Progress
    ) -> reel_pb2.Reel:
        request.render = bool(output)
        reel = self._perform(request, reel_pb2.Reel(), progress)
        if output and reel.segments:
            self.download(reel.name, output, progress=progress)
        return reel

    # Trained models and files

    def get_style(self, name: str) -> style_pb2.Style:
        return self._call(self._service.GetStyle, style_pb2.GetStyleRequest(name=name))

    def list_styles(self) -> Iterator[style_pb2.Style]:
        return self._list("styles", style_pb2.ListStylesRequest())

    def delete_style(self, name: str) -> None:
        self._call(self._service.DeleteStyle, style_pb2.DeleteStyleRequest(name=name))

    def get_classifier(self, name: str) -> classification_pb2.Classifier:
        return self._call(
            self._service.GetClassifier, classification_pb2.GetClassifierRequest(name=name)
        )

    def list_classifiers(self) -> Iterator[classification_pb2.Classifier]:
        return self._list("classifiers", classification_pb2.ListClassifiersRequest())

    def delete_classifier(self, name: str) -> None:
        self._call(
            self._service.DeleteClassifier, classification_pb2.DeleteClassifierRequest(name=name)
        )

    def list_files(self) -> Iterator[file_pb2.File]:
        return self._list("files", file_pb2.ListFilesRequest())

    def delete_file(self, name: str) -> None:
        self._call(self._service.DeleteFile, file_pb2.DeleteFileRequest(name=name))
