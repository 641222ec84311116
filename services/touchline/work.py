"""How long work is spread over workers, and how it reports progress."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

Progress = Callable[[str, float], None]
"""Told a stage's name and the share of that stage that is done. It raises to stop the work."""


def ignore_progress(stage: str, done: float) -> None:
    """The `Progress` of a caller that is not watching."""


class Executor(Protocol):
    def map(
        self, task: Callable[[Item], Result], items: Iterable[Item]
    ) -> Generator[Result, None, None]:
        """Yield results in order, with bounded work in flight; closing drops what is left.

        Tasks, items and results must pickle, since a task may run on another machine.
        """


class ThreadExecutor:
    """Runs tasks on this machine's cores. Decoders and array code release the GIL."""

    def __init__(self, threads: int | None = None) -> None:
        self._threads = threads or os.cpu_count() or 1

    def map(
        self, task: Callable[[Item], Result], items: Iterable[Item]
    ) -> Generator[Result, None, None]:
        pool = ThreadPoolExecutor(self._threads, thread_name_prefix="touchline")
        in_flight: deque[Future[Result]] = deque()
        try:
            for item in items:
                in_flight.append(pool.submit(task, item))
                if len(in_flight) > 2 * self._threads:
                    yield in_flight.popleft().result()
            while in_flight:
                yield in_flight.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)
