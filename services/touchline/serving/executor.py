"""One video's tasks, spread over all the cluster's cores."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from typing import Any

import ray

from touchline.serving.remote import outcome_of, surviving_workers, unwrap
from touchline.work import Item, Result

# The job counts its own tries, so Ray adds none.
_run_task: Any = ray.remote(num_cpus=1, max_retries=0)(outcome_of)


class RayExecutor:
    def map(
        self, task: Callable[[Item], Result], items: Iterable[Item]
    ) -> Generator[Result, None, None]:
        most_in_flight = 2 * int(ray.cluster_resources()["CPU"])
        in_flight: deque[ray.ObjectRef[Any]] = deque()
        try:
            with surviving_workers():
                for item in items:
                    in_flight.append(_run_task.remote(task, item))
                    if len(in_flight) > most_in_flight:
                        yield unwrap(ray.get(in_flight.popleft()))
                while in_flight:
                    yield unwrap(ray.get(in_flight.popleft()))
        finally:
            for abandoned in in_flight:
                ray.cancel(abandoned)
