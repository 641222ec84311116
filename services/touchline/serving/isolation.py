"""Keeping a Ray cluster to this machine, and quiet. Nothing here may import Ray."""

import os
import secrets
import site
from pathlib import Path

from touchline.api.limits import MAX_MESSAGE_BYTES

_GRPC_HOST = "TOUCHLINE_INTERNAL_GRPC_HOST"


def isolate_ray(session: Path, grpc_host: str) -> None:
    """Set the environment that Ray's processes inherit. Call it before Ray is imported."""
    # Even with usage reports off, Ray asks the clouds' metadata addresses which one it is on,
    # unless it finds this file in the home folder.
    (session / "ray_bootstrap_config.yaml").write_text("{}\n")
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    os.environ.setdefault("HF_HOME", str(cache / "huggingface"))
    os.environ.setdefault("PYTHONUSERBASE", site.getuserbase())
    os.environ.setdefault("PYTHONWARNINGS", "ignore::DeprecationWarning")  # Serve's, about Ray
    os.environ.update(
        {
            "HOME": str(session),
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_USAGE_STATS_REPORT_URL": "",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # moves Ray's own ports to loopback
            # Those ports run code, so other users of this machine must not reach them either.
            "RAY_AUTH_MODE": "token",
            "RAY_AUTH_TOKEN": secrets.token_hex(32),
            # Each of these would put listeners on every interface.
            "RAY_SERVE_ENABLE_HA_PROXY": "0",
            "RAY_SERVE_ENABLE_DIRECT_INGRESS": "0",
            "RAY_SERVE_GRPC_MAX_MESSAGE_SIZE": str(MAX_MESSAGE_BYTES),
            # Fixed by default, so a second server on this machine would clash.
            "AUTOSCALER_METRIC_PORT": "0",
            "DASHBOARD_METRIC_PORT": "0",
            # Decoding keeps every core busy, so a replica can be slow to say how busy it is.
            "RAY_SERVE_QUEUE_LENGTH_RESPONSE_DEADLINE_S": "1",
            "RAY_COLOR_PREFIX": "0",
            _GRPC_HOST: grpc_host,
        }
    )


def confine_listeners() -> None:
    """Runs first in each Ray worker, because Serve binds a hard-coded `[::]` in two places.

    The proxy moves to the configured address, and each replica's internal port to loopback.
    """
    from grpc.aio._server import Server

    bind = Server.add_insecure_port

    def bind_confined(server: Server, address: str) -> int:
        is_proxy = type(server).__name__ == "gRPCGenericServer"
        host = os.environ[_GRPC_HOST] if is_proxy else "127.0.0.1"
        return bind(server, address.replace("[::]", host))

    Server.add_insecure_port = bind_confined  # type: ignore[assignment,method-assign]
