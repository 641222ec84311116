"""Starting and stopping Ray and Serve. Import this only after `isolate_ray`."""

import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import ray
from ray import serve
from ray.exceptions import RayError
from ray.serve.config import HTTPOptions, gRPCOptions
from ray.serve.schema import LoggingConfig

from touchline.serving import application
from touchline.settings import Settings

_OBJECT_STORE_BYTES = 1024**3
_CLOSE_SECONDS = 5


@contextmanager
def running_application(
    settings: Settings, session: Path, host: str, port: int, http_port: int
) -> Iterator[None]:
    # Serve resets this logger's level, and would announce its HTTP port as the application's.
    logging.getLogger("ray.serve").addFilter(lambda record: record.levelno >= logging.WARNING)
    with _running_ray(session):
        logs = LoggingConfig(log_level="WARNING", enable_access_log=False)
        services = ["touchline.serving.proxy.add_services"]
        serve.start(
            http_options=HTTPOptions(host=host, port=http_port),
            grpc_options=gRPCOptions(port=port, grpc_servicer_functions=services),
            logging_config=logs,
        )
        serve.run(application.build(settings), name=application.NAME, logging_config=logs)
        jobs = serve.get_deployment_handle("jobs", application.NAME)
        try:
            yield
        finally:
            # Nothing else needs an orderly stop: every write is atomic, and every job resumes.
            with suppress(RayError, TimeoutError):
                jobs.close.remote().result(timeout_s=_CLOSE_SECONDS)


def ray_is_alive() -> bool:
    node = ray._private.worker.global_worker.node
    return node is not None and node.remaining_processes_alive()


@contextmanager
def _running_ray(session: Path) -> Iterator[None]:
    others = set(psutil.Process().children(recursive=True))
    on_terminate = signal.getsignal(signal.SIGTERM)
    try:
        ray.init(
            address="local",
            include_dashboard=False,
            object_store_memory=_OBJECT_STORE_BYTES,
            logging_level=logging.ERROR,
            runtime_env={
                "worker_process_setup_hook": "touchline.serving.isolation.confine_listeners"
            },
            _temp_dir=str(session),
        )
        signal.signal(signal.SIGTERM, on_terminate)  # Ray puts in a handler of its own
        yield
    finally:
        started = set(psutil.Process().children(recursive=True)) - others
        ray.shutdown()
        for process in started:  # Ray leaves its workers to notice in their own time
            with suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(list(started), timeout=_CLOSE_SECONDS)
