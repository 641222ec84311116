"""Fitting a classifier to a user's own labels."""

import time

from touchline.api.messages import classifier_message
from touchline.api.work.shelf import open_folder
from touchline.api.work.studio import ANALYSIS_ENCODER, Studio
from touchline.api.work.trained import content_of, earlier_try, store_trained
from touchline.classification.heads.files import encode_head
from touchline.classification.heads.training import train_head
from touchline.storage.records import ClassifierRecord, LabelScore
from touchline.v1.classification_pb2 import Classifier, TrainClassifierRequest
from touchline.work import Progress


def train_classifier(
    studio: Studio, request: TrainClassifierRequest, job_id: str, progress: Progress
) -> Classifier:
    name, records = f"classifiers/{request.classifier_id or job_id}", studio.library.classifiers
    if earlier := earlier_try(records, name, job_id):
        return classifier_message(earlier)
    folder, encoder = open_folder(studio.shelf, request.data), studio.encoders(ANALYSIS_ENCODER)
    trained = train_head(folder, encoder, studio.executor, progress)
    data = encode_head(trained.head)
    record = ClassifierRecord(
        name=name,
        created=time.time(),
        job_id=job_id,
        content=content_of(data),
        metrics={"accuracy": trained.accuracy, "balanced_accuracy": trained.balanced_accuracy},
        warnings=trained.warnings,
        labels=tuple(LabelScore(label, *counts) for label, counts in trained.per_label.items()),
    )
    store_trained(studio.library, records, record, data)
    return classifier_message(record)
