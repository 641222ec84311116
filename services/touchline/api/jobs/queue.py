"""Running stored jobs to an end."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from queue import SimpleQueue
from typing import Any

from touchline.api.faults import fit_for_caller
from touchline.api.limits import MAX_TRIES, MAX_UNFINISHED_JOBS
from touchline.errors import (
    CancelledError,
    ResourceExhaustedError,
    TouchlineError,
    UnavailableError,
)
from touchline.storage.collection import Collection
from touchline.storage.records import UNFINISHED, JobRecord
from touchline.work import Progress

CANCELLED = "The operation was cancelled; send the request again to start over."

_log = logging.getLogger(__name__)


@dataclass
class JobState:
    """A job's record, and what is known about it only in memory."""

    record: JobRecord
    stage: str = ""
    done: float = 0.0
    started: bool = False
    stop: threading.Event = field(default_factory=threading.Event)


class JobQueue:
    """The only writer of job records, since S3 offers no conditional write to share them with.

    It starts by taking up the jobs that the last owner left unfinished.
    """

    def __init__(
        self,
        records: Collection[JobRecord],
        run: Callable[[JobRecord, Progress], str],
        *,
        threads: int,
        pauses: Sequence[float] = (5, 20),
    ) -> None:
        """`run` returns a job's response. `pauses` are the seconds before each further try."""
        self._records = records
        self._run = run
        self._threads = threads
        self._pauses = pauses
        self._lock = threading.RLock()
        self._closed = False
        self._unfinished: dict[str, JobState] = {}
        self._waiting: SimpleQueue[JobState | None] = SimpleQueue()
        for record in sorted(records.scan(tag=UNFINISHED), key=lambda job: job.created):
            self._enqueue(record)
        for _ in range(threads):
            threading.Thread(target=self._work, name="touchline-job", daemon=True).start()

    def add(self, record: JobRecord) -> JobState:
        """Once this returns, the job survives a crash."""
        with self._lock:
            if len(self._unfinished) >= MAX_UNFINISHED_JOBS:
                raise ResourceExhaustedError(
                    f"{MAX_UNFINISHED_JOBS} operations are unfinished, which is the limit; "
                    "try again when some have ended."
                )
            self._records.save(record)
            return self._enqueue(record)

    def get(self, name: str) -> JobState:
        return self._unfinished.get(name) or JobState(self._records.get(name))

    def adopt(self, name: str) -> JobState:
        """Like `get`, but takes up a job whose record was stored though `add` raised."""
        with self._lock:
            job = self.get(name)
            if job.record.ended is None and name not in self._unfinished:
                return self._enqueue(job.record)
            return job

    def state_of(self, record: JobRecord) -> JobState:
        return self._unfinished.get(record.name) or JobState(record)

    def cancel(self, name: str) -> None:
        """A job that is running ends when it next reports progress."""
        with self._lock:
            job = self.get(name)
            if job.record.ended is None:
                self._update(job, cancel_requested=True)
                job.stop.set()
                if not job.started:
                    self._end(job, CancelledError(CANCELLED))

    def close(self) -> None:
        """Leave the running jobs to the next owner. An orderly stop does not cost them a try."""
        with self._lock:
            if self._closed:
                return
            for job in self._unfinished.values():
                job.stop.set()
                if job.started and job.record.tries:
                    with suppress(TouchlineError):
                        self._update(job, tries=job.record.tries - 1)
            self._closed = True
        for _ in range(self._threads):
            self._waiting.put(None)

    def _enqueue(self, record: JobRecord) -> JobState:
        job = self._unfinished[record.name] = JobState(record, stage="queued")
        if record.cancel_requested:
            job.stop.set()
        self._waiting.put(job)
        return job

    def _work(self) -> None:
        while (job := self._waiting.get()) and not self._closed:
            with self._lock:
                job.started = job.record.ended is None
            if job.started:
                self._end_when_possible(job, self._outcome(job))

    def _outcome(self, job: JobState) -> str | TouchlineError:
        def progress(stage: str, done: float) -> None:
            if job.stop.is_set():
                raise CancelledError(CANCELLED)
            job.stage, job.done = stage, done

        cause = "The server stopped while it ran; check the video and the server's memory."
        while job.record.tries < MAX_TRIES:
            try:
                progress("starting", 0)
                # Counted first, so that a job that brings the server down is not tried for ever.
                self._update(job, tries=job.record.tries + 1)
                return self._run(job.record, progress)
            except UnavailableError as error:
                cause = str(error)
            except Exception as error:
                return fit_for_caller(error)
            if job.record.tries < MAX_TRIES:
                job.stage, job.done = "waiting to try again", 0
                job.stop.wait(self._pauses[min(job.record.tries, len(self._pauses)) - 1])
        if job.record.cancel_requested:
            return CancelledError(CANCELLED)
        return UnavailableError(f"After {MAX_TRIES} tries: {cause}")

    def _end_when_possible(self, job: JobState, outcome: str | TouchlineError) -> None:
        while not self._closed:
            try:
                self._end(job, outcome)
                return
            except TouchlineError as error:
                if not self._closed:
                    _log.warning("The end of %s is not stored yet: %s", job.record.name, error)
                    time.sleep(self._pauses[0])

    def _end(self, job: JobState, outcome: str | TouchlineError) -> None:
        with self._lock:
            if isinstance(outcome, str):
                self._update(job, ended=time.time(), response=outcome)
            else:
                self._update(
                    job, ended=time.time(), error_code=outcome.code, error_message=str(outcome)
                )
            self._unfinished.pop(job.record.name, None)

    def _update(self, job: JobState, **changes: Any) -> None:
        with self._lock:
            if self._closed:
                raise UnavailableError("The server is stopping; try again when it is back.")
            record = replace(job.record, **changes)
            self._records.save(record)
            job.record = record
