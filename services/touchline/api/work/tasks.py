"""The jobs that run the same way in the caller's process and on a server."""

from google.protobuf.message import Message

from touchline.api.plans import Task
from touchline.api.viewings import Viewing
from touchline.api.work.studio import Studio
from touchline.v1.alignment_pb2 import AlignReelRequest
from touchline.v1.classification_pb2 import ClassifyClipsRequest, TrainClassifierRequest
from touchline.v1.evaluation_pb2 import EvaluateSoccerHighRequest, EvaluateSoccerLensRequest
from touchline.v1.style_pb2 import TrainStyleRequest
from touchline.work import Progress


def perform(studio: Studio, request: Task | Viewing, job_id: str, progress: Progress) -> Message:
    """`job_id` is the same for each try of one job."""
    match request:
        case AlignReelRequest():
            from touchline.api.work.aligner import align_reel

            return align_reel(studio, request, progress)
        case TrainStyleRequest():
            from touchline.api.work.trainer import train_style

            return train_style(studio, request, job_id, progress)
        case EvaluateSoccerHighRequest():
            from touchline.api.work.examiner import evaluate_soccerhigh

            return evaluate_soccerhigh(studio, request, progress)
        case ClassifyClipsRequest():
            from touchline.api.work.viewer import classify_clips

            return classify_clips(studio, request, progress)
        case TrainClassifierRequest():
            from touchline.api.work.tutor import train_classifier

            return train_classifier(studio, request, job_id, progress)
        case EvaluateSoccerLensRequest():
            from touchline.api.work.inspector import evaluate_soccerlens

            return evaluate_soccerlens(studio, request, progress)
