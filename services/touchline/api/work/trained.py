"""Storing a trained model under a name that then never changes its meaning."""

import io
from typing import TypeVar

from touchline.errors import AlreadyExistsError
from touchline.storage.checksums import measure
from touchline.storage.collection import Collection
from touchline.storage.library import Library
from touchline.storage.objects import put_bytes
from touchline.storage.records import Content, TrainedRecord

Trained = TypeVar("Trained", bound=TrainedRecord)


def name_taken(name: str) -> AlreadyExistsError:
    return AlreadyExistsError(f"{name} exists; choose another name, or delete it first.")


def earlier_try(records: Collection[Trained], name: str, job_id: str) -> Trained | None:
    if (earlier := records.find(name)) and earlier.job_id != job_id:
        raise name_taken(name)
    return earlier


def content_of(data: bytes) -> Content:
    return measure(io.BytesIO(data))


def store_trained(
    library: Library, records: Collection[Trained], record: Trained, data: bytes
) -> None:
    with library.locks.hold(record.name):
        earlier_try(records, record.name, record.job_id)
        put_bytes(library.store, library.weights_file(records, record.name).key, data)
        records.save(record)
