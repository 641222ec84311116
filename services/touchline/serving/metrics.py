"""The server's Prometheus metrics. They are kept by `jobs`, so one scrape covers all replicas."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest

from touchline.work import Progress


class Answered(NamedTuple):
    method: str
    code: str
    seconds: float


class Metrics:
    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        self._requests = Counter(
            "touchline_requests",
            "RPCs answered.",
            ["method", "code"],
            registry=self._registry,
        )
        self._request_seconds = Histogram(
            "touchline_request_seconds",
            "Time taken to answer an RPC.",
            ["method"],
            registry=self._registry,
        )
        self._stage_seconds = Histogram(
            "touchline_stage_seconds",
            "Time that one step of a job spent in a stage.",
            ["stage"],
            buckets=(0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000),
            registry=self._registry,
        )
        self.video_seconds = Counter(
            "touchline_video_seconds",
            "Seconds of video analysed or rendered.",
            ["work"],
            registry=self._registry,
        )
        for work in ("analysis", "render"):
            self.video_seconds.labels(work)

    def count(self, answered: Iterable[Answered]) -> None:
        for method, code, seconds in answered:
            self._requests.labels(method, code).inc()
            self._request_seconds.labels(method).observe(seconds)

    @contextmanager
    def timing_stages(self, progress: Progress) -> Iterator[Progress]:
        """A stage lasts from its first report until another stage reports."""
        seconds: defaultdict[str, float] = defaultdict(float)
        current, since = "starting", time.monotonic()

        def enter(stage: str) -> None:
            nonlocal current, since
            now = time.monotonic()
            seconds[current] += now - since
            current, since = stage, now

        def timed(stage: str, done: float) -> None:
            enter(stage)
            progress(stage, done)

        yield timed
        enter("")
        for stage, total in seconds.items():
            self._stage_seconds.labels(stage.replace(" ", "_")).observe(total)

    def exposition(self) -> bytes:
        return generate_latest(self._registry)
