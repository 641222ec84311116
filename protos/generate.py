"""Regenerate the Python stubs in services/touchline/v1: `make protos`."""

import subprocess
import sys
from pathlib import Path

PROTOS = Path(__file__).resolve().parent
SERVICES = PROTOS.parent / "services"
PLUGINS = Path(sys.executable).parent


def protoc(*arguments: str) -> None:
    command = [sys.executable, "-m", "grpc_tools.protoc", "-I.", *arguments]
    subprocess.run(command, cwd=PROTOS, check=True)


def main() -> None:
    for stale in (SERVICES / "touchline/v1").glob("*_pb2*"):
        stale.unlink()
    protoc(
        f"--plugin={PLUGINS / 'protoc-gen-mypy'}",
        f"--python_out={SERVICES}",
        f"--mypy_out=quiet:{SERVICES}",
        *sorted(str(path.relative_to(PROTOS)) for path in PROTOS.glob("touchline/v1/*.proto")),
    )
    protoc(
        f"--plugin={PLUGINS / 'protoc-gen-mypy_grpc'}",
        f"--grpc_python_out={SERVICES}",
        f"--mypy_grpc_out=quiet:{SERVICES}",
        "touchline/v1/service.proto",
    )


if __name__ == "__main__":
    main()
