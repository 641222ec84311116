import threading
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from tests.api.service import until
from touchline.api.jobs import queue as queue_module
from touchline.api.jobs.queue import JobQueue
from touchline.api.limits import MAX_TRIES
from touchline.errors import InvalidArgumentError, ResourceExhaustedError, UnavailableError
from touchline.storage.collection import Collection
from touchline.storage.folder import FolderStore
from touchline.storage.records import JobRecord

JOB = JobRecord("operations/a", 1.0, "AnalyzeVideo", "{}")


@pytest.fixture
def records(tmp_path):
    return Collection(FolderStore(tmp_path / "store"), "operations", JobRecord)


@pytest.fixture
def start(records):
    with ExitStack() as stack:
        yield lambda run, threads=1: stack.enter_context(
            closing(JobQueue(records, run, threads=threads, pauses=[0.01]))
        )


def ended(records):
    until(lambda: records.get(JOB.name).ended)
    return records.get(JOB.name)


def raising(*errors):
    remaining = list(errors)

    def run(job, progress):
        if remaining:
            raise remaining.pop(0)
        return "{}"

    return run


def test_a_job_is_stored_before_it_is_accepted(records, start):
    start(raising(), threads=0).add(JOB)
    assert records.get(JOB.name) == JOB


@pytest.mark.parametrize(
    ("errors", "tries", "code"),
    [
        ([UnavailableError("Down.")], 2, ""),
        ([UnavailableError("Down.")] * 9, MAX_TRIES, "UNAVAILABLE"),
        ([InvalidArgumentError("Bad.")], 1, "INVALID_ARGUMENT"),
    ],
)
def test_only_passing_faults_are_retried(records, start, errors, tries, code):
    start(raising(*errors)).add(JOB)
    assert (ended(records).tries, ended(records).error_code) == (tries, code)


def test_an_unforeseen_error_reaches_the_log_and_not_the_caller(records, start, caplog):
    start(raising(KeyError("/srv/secret"))).add(JOB)
    assert ended(records).error_code == "INTERNAL"
    assert "/srv/secret" not in ended(records).error_message
    assert "/srv/secret" in caplog.text


@pytest.mark.parametrize(
    ("left_as", "code"),
    [
        ({"tries": 1}, ""),
        ({"tries": MAX_TRIES}, "UNAVAILABLE"),
        ({"cancel_requested": True}, "CANCELLED"),
        ({"cancel_requested": True, "tries": MAX_TRIES}, "CANCELLED"),
    ],
)
def test_recovery_after_a_crash(records, start, left_as, code):
    records.save(replace(JOB, **left_as))
    start(raising())
    assert ended(records).error_code == code


def test_an_orderly_stop_costs_no_try(records, start):
    queue = start(lambda job, progress: until(lambda: progress("Working", 0)))
    queue.add(JOB)
    until(lambda: queue.get(JOB.name).stage == "Working")
    queue.close()
    assert records.get(JOB.name) == JOB


def test_a_waiting_job_is_cancelled_at_once(records, start):
    queue = start(raising(), threads=0)
    queue.add(JOB)
    queue.cancel(JOB.name)
    assert records.get(JOB.name).error_code == "CANCELLED"


def test_a_result_waits_out_a_store_that_is_down(records, start, caplog):
    root, finish = records.store.root, threading.Event()
    queue = start(lambda job, progress: progress("Working", 0) or (finish.wait() and "{}"))
    queue.add(JOB)
    until(lambda: queue.get(JOB.name).stage == "Working")
    aside = root.rename(root.with_name("aside"))
    root.touch()
    finish.set()
    until(lambda: "not stored yet" in caplog.text)
    with queue._lock:
        root.unlink()
        aside.rename(root)
    assert ended(records).response == "{}"


def test_a_full_queue_refuses_more(start, monkeypatch):
    monkeypatch.setattr(queue_module, "MAX_UNFINISHED_JOBS", 1)
    queue = start(raising(), threads=0)
    queue.add(JOB)
    with pytest.raises(ResourceExhaustedError):
        queue.add(replace(JOB, name="operations/b"))
