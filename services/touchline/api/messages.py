"""The product's types and stored records, as the API's messages."""

from collections.abc import Sequence

from google.protobuf.timestamp_pb2 import Timestamp

from touchline.analysis.version import ANALYSIS_VERSION
from touchline.api.briefs import kick_off_messages
from touchline.storage.library import Library
from touchline.storage.records import (
    ClassifierRecord,
    FileRecord,
    MatchRecord,
    ReelRecord,
    StyleRecord,
    VideoRecord,
)
from touchline.timeline import CURVE_RATE, Span, Timeline
from touchline.v1 import (
    classification_pb2,
    file_pb2,
    match_pb2,
    reel_pb2,
    style_pb2,
    timeline_pb2,
    video_pb2,
)


def timestamp(seconds: float) -> Timestamp:
    message = Timestamp()
    message.FromMilliseconds(round(seconds * 1000))
    return message


def video_message(library: Library, video: VideoRecord) -> video_pb2.Video:
    return video_pb2.Video(
        name=video.name,
        display_name=video.display_name,
        size_bytes=video.content.size,
        sha256=video.content.sha256,
        duration=video.duration,
        frame_rate=video.frame_rate,
        width=video.width,
        height=video.height,
        has_sound=video.has_sound,
        has_content=library.has_content(video),
        analyzed=library.has_timeline(video.name, ANALYSIS_VERSION),
        create_time=timestamp(video.created),
    )


def file_message(file: FileRecord) -> file_pb2.File:
    return file_pb2.File(
        name=file.name,
        display_name=file.display_name,
        size_bytes=file.content.size,
        create_time=timestamp(file.created),
    )


def style_message(style: StyleRecord) -> style_pb2.Style:
    return style_pb2.Style(
        name=style.name,
        model=style.model,
        encoder=style.encoder,
        matches=style.matches,
        metrics=style.metrics,
        warnings=style.warnings,
        size_bytes=style.content.size,
        create_time=timestamp(style.created),
    )


def classifier_message(classifier: ClassifierRecord) -> classification_pb2.Classifier:
    return classification_pb2.Classifier(
        name=classifier.name,
        labels=[classification_pb2.LabelScore(**vars(label)) for label in classifier.labels],
        metrics=classifier.metrics,
        warnings=classifier.warnings,
        size_bytes=classifier.content.size,
        create_time=timestamp(classifier.created),
    )


def match_message(match: MatchRecord) -> match_pb2.Match:
    return match_pb2.Match(
        name=match.name,
        display_name=match.display_name,
        parts=match.parts,
        asset_id=match.asset_id,
        feed=match.feed,
        kick_offs=kick_off_messages(match.kick_offs),
        create_time=timestamp(match.created),
    )


def reel_message(record: ReelRecord) -> reel_pb2.Reel:
    segments = [
        reel_pb2.Segment(
            part=segment.part,
            start=segment.start,
            end=segment.end,
            score=segment.score,
            reason=segment.reason,
            label=segment.label or "",
            team=segment.team,
            player=segment.player,
            minute=segment.minute,
            replay=segment.replay,
        )
        for segment in record.reel.segments
    ]
    file = None
    if content := record.content:
        file = reel_pb2.ReelFile(
            size_bytes=content.size, sha256=content.sha256, output_uri=record.output_uri
        )
    return reel_pb2.Reel(
        name=record.name,
        segments=segments,
        duration=record.reel.duration,
        note=record.reel.note,
        warnings=record.reel.warnings,
        parts=record.parts,
        match=record.match,
        length=record.length,
        style=record.style,
        file=file,
        create_time=timestamp(record.created) if record.name else None,
    )


def timeline_message(video: str, timeline: Timeline) -> timeline_pb2.Timeline:
    shots = [
        timeline_pb2.Shot(
            start=shot.start,
            end=shot.end,
            camera=timeline_pb2.Camera.Value(f"CAMERA_{shot.camera.name}"),
            replay=shot.replay,
            entered_by=timeline_pb2.Transition.Value(f"TRANSITION_{shot.entered_by.name}"),
            slow_motion=shot.slow_motion,
        )
        for shot in timeline.shots
    ]
    events = [
        timeline_pb2.Event(
            time=event.time,
            label=event.label,
            score=event.score,
            action=_span(event.action),
            cues=event.cues,
            team=event.team,
            minute=timeline.minute(event.time),
        )
        for event in timeline.events
    ]
    replays = [
        timeline_pb2.Replay(
            start=replay.start,
            end=replay.end,
            action=_span(replay.action) if replay.action else None,
        )
        for replay in timeline.replays
    ]
    return timeline_pb2.Timeline(
        video=video,
        duration=timeline.duration,
        frame_rate=timeline.frame_rate,
        shots=shots,
        events=events,
        replays=replays,
        wipes=map(_span, timeline.wipes),
        dissolves=map(_span, timeline.dissolves),
        crowd=_curve(timeline.crowd),
        motion=_curve(timeline.motion),
        analysis_version=ANALYSIS_VERSION,
        warnings=timeline.warnings,
        teams=timeline.teams,
        periods=[timeline_pb2.Period(**vars(period)) for period in timeline.periods],
        scores=[timeline_pb2.Score(**vars(score)) for score in timeline.scores],
    )


def _span(span: Span) -> timeline_pb2.Span:
    return timeline_pb2.Span(start=span.start, end=span.end)


def _curve(values: Sequence[float]) -> timeline_pb2.Curve:
    return timeline_pb2.Curve(rate=CURVE_RATE, values=values)
