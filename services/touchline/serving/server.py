"""Running the application on a Ray cluster of its own, on this machine."""

import ipaddress
import os
import shutil
import socket
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from touchline.errors import FailedPreconditionError, InvalidArgumentError, UnavailableError
from touchline.serving.isolation import isolate_ray
from touchline.settings import Settings
from touchline.storage.library import Library


@dataclass(frozen=True)
class Server:
    address: str
    metrics_url: str

    def wait(self) -> None:
        """Block until interrupted. Serve replaces a lost replica, but nothing replaces Ray."""
        from touchline.serving.cluster import ray_is_alive

        while ray_is_alive():
            time.sleep(1)
        raise UnavailableError("Ray has stopped; start the server again, and its jobs will resume.")


@contextmanager
def running_server(settings: Settings) -> Iterator[Server]:
    """Serve until the block ends. This changes the process's environment, and runs once in it."""
    host = _listening_address(settings)
    url_host = f"[{host}]" if host.version == 6 else str(host)
    with _reserving(host, settings.port) as port, _reserving(host, settings.http_port) as http_port:
        pass
    with ExitStack() as stack:
        stack.enter_context(Library(settings).locks.hold("server", when_busy=_refuse_second_server))
        shutil.rmtree(settings.scratch, ignore_errors=True)  # what a killed server left
        stack.callback(shutil.rmtree, settings.scratch, ignore_errors=True)
        # Not under TMPDIR, because Ray puts sockets here and their paths must be short.
        session = stack.enter_context(
            tempfile.TemporaryDirectory(prefix="touchline-", dir="/tmp", ignore_cleanup_errors=True)
        )
        isolate_ray(Path(session), url_host)
        from touchline.serving.cluster import running_application

        stack.enter_context(
            running_application(settings, Path(session), str(host), port, http_port)
        )
        yield Server(f"{url_host}:{port}", f"http://{url_host}:{http_port}/metrics")


def _listening_address(settings: Settings) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    try:
        host = ipaddress.ip_address("127.0.0.1" if settings.host == "localhost" else settings.host)
    except ValueError:
        raise InvalidArgumentError(
            f"{settings.host!r} is not an IP address; give one, such as 127.0.0.1."
        ) from None
    if not host.is_loopback and not settings.token:
        raise FailedPreconditionError(
            f"Listening on {host} would let other machines in; set TOUCHLINE_TOKEN first."
        )
    return host


@contextmanager
def _reserving(host: ipaddress.IPv4Address | ipaddress.IPv6Address, port: int) -> Iterator[int]:
    """Find a port free now, since Serve cannot choose one and is slow to report a clash."""
    family = socket.AF_INET6 if host.version == 6 else socket.AF_INET
    try:
        listener = socket.create_server((str(host), port), family=family)
    except OSError as error:
        raise FailedPreconditionError(
            f"Port {port} on {host} cannot be used ({os.strerror(error.errno or 0)}); choose "
            "another, or 0 for any free one."
        ) from None
    with listener:
        yield listener.getsockname()[1]


def _refuse_second_server() -> None:
    raise FailedPreconditionError(
        "Another server is using this TOUCHLINE_HOME; stop it, or give this one its own."
    )
