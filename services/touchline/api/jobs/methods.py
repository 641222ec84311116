"""The messages of the RPCs that start a job, and a job as an `Operation`."""

from google.longrunning.operations_proto_pb2 import Operation
from google.protobuf import json_format
from google.protobuf.message import Message
from google.rpc import code_pb2

from touchline.api.jobs.queue import JobState
from touchline.api.messages import timestamp
from touchline.api.plans import Task
from touchline.api.viewings import Viewing
from touchline.storage.records import JobRecord
from touchline.v1.alignment_pb2 import Alignment, AlignReelRequest
from touchline.v1.classification_pb2 import (
    Classification,
    Classifier,
    ClassifyClipsRequest,
    TrainClassifierRequest,
)
from touchline.v1.evaluation_pb2 import (
    EvaluateSoccerHighRequest,
    EvaluateSoccerLensRequest,
    Evaluation,
    GroundingEvaluation,
)
from touchline.v1.file_pb2 import File, FinishFileUploadRequest
from touchline.v1.operation_pb2 import OperationMetadata
from touchline.v1.reel_pb2 import CreateReelRequest, Reel
from touchline.v1.style_pb2 import Style, TrainStyleRequest
from touchline.v1.timeline_pb2 import AnalyzeVideoRequest
from touchline.v1.transfer_pb2 import FinishUploadRequest
from touchline.v1.video_pb2 import ImportVideoRequest, Video

JobRequest = (
    FinishUploadRequest
    | FinishFileUploadRequest
    | ImportVideoRequest
    | AnalyzeVideoRequest
    | CreateReelRequest
    | Task
    | Viewing
)

_MESSAGES: dict[str, tuple[type[JobRequest], type[Message]]] = {
    "FinishUpload": (FinishUploadRequest, Video),
    "FinishFileUpload": (FinishFileUploadRequest, File),
    "ImportVideo": (ImportVideoRequest, Video),
    "AnalyzeVideo": (AnalyzeVideoRequest, Video),
    "CreateReel": (CreateReelRequest, Reel),
    "AlignReel": (AlignReelRequest, Alignment),
    "TrainStyle": (TrainStyleRequest, Style),
    "EvaluateSoccerHigh": (EvaluateSoccerHighRequest, Evaluation),
    "ClassifyClips": (ClassifyClipsRequest, Classification),
    "TrainClassifier": (TrainClassifierRequest, Classifier),
    "EvaluateSoccerLens": (EvaluateSoccerLensRequest, GroundingEvaluation),
}


def method_of(request: JobRequest) -> str:
    return request.DESCRIPTOR.name.removesuffix("Request")


def to_json(message: Message) -> str:
    return json_format.MessageToJson(message, indent=None)


def request_of(job: JobRecord) -> JobRequest:
    request_type, _ = _MESSAGES[job.method]
    return json_format.Parse(job.request, request_type())


def operation_message(state: JobState) -> Operation:
    job = state.record
    metadata = OperationMetadata(
        method=job.method,
        request_id=job.request_id,
        resources=job.resources,
        tries=job.tries,
        cancel_requested=job.cancel_requested,
        create_time=timestamp(job.created),
    )
    operation = Operation(name=job.name, done=job.ended is not None)
    if job.ended is None:
        metadata.stage, metadata.progress = state.stage, state.done
    else:
        metadata.end_time.CopyFrom(timestamp(job.ended))
        if job.error_code:
            operation.error.code = code_pb2.Code.Value(job.error_code)
            operation.error.message = job.error_message
        else:
            _, response_type = _MESSAGES[job.method]
            response = json_format.Parse(job.response, response_type(), ignore_unknown_fields=True)
            operation.response.Pack(response)
            metadata.progress = 1
    operation.metadata.Pack(metadata)
    return operation
