"""Finding a finished reel's shots in its match."""

from touchline.alignment.result import Alignment
from touchline.api.plans import PAPER_METHOD
from touchline.api.work.studio import Studio
from touchline.evaluation.alignment import read_truth, score_alignment
from touchline.v1 import alignment_pb2, timeline_pb2
from touchline.work import Progress

_PAPER_ENCODER = "dinov2"


def align_reel(
    studio: Studio, request: alignment_pb2.AlignReelRequest, progress: Progress
) -> alignment_pb2.Alignment:
    truth = [studio.shelf.source(name) for name in request.truth]
    known = read_truth(truth) if truth else None
    found = _alignment(studio, request, progress)
    placements = [
        alignment_pb2.Placement(
            part=placement.part,
            start=placement.start,
            end=placement.end,
            score=placement.score,
            reason=placement.reason,
            reel=timeline_pb2.Span(start=placement.reel.start, end=placement.reel.end),
        )
        for placement in found.placements
    ]
    return alignment_pb2.Alignment(
        segments=placements,
        unmatched=[timeline_pb2.Span(start=span.start, end=span.end) for span in found.unmatched],
        parts=request.parts,
        metrics=None if known is None else score_alignment(found.placements, known),
    )


def _alignment(
    studio: Studio, request: alignment_pb2.AlignReelRequest, progress: Progress
) -> Alignment:
    videos = [request.reel, *request.parts]
    if request.method == PAPER_METHOD:
        from touchline.alignment.published import align_as_published

        features = [studio.features(video, _PAPER_ENCODER, progress) for video in videos]
        return align_as_published(features[0], features[1:])
    from touchline.alignment.pipeline import align

    reel, *parts = map(studio.shelf.source, videos)
    return align(reel, parts, executor=studio.executor, progress=progress)
