"""Put the Google protos that the API imports in protos/google, where buf and protoc find them."""

import shutil
from importlib.metadata import distribution
from pathlib import Path

PROTOS = Path(__file__).resolve().parent
# Each import, and the name under which googleapis-common-protos ships it.
IMPORTS = {
    "google/longrunning/operations.proto": "google/longrunning/operations_proto.proto",
    "google/rpc/status.proto": "google/rpc/status.proto",
} | {
    f"google/api/{name}.proto": f"google/api/{name}.proto"
    for name in ("annotations", "client", "field_behavior", "http", "launch_stage")
}

if __name__ == "__main__":
    package = distribution("googleapis-common-protos")
    for name, shipped in IMPORTS.items():
        (PROTOS / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(str(package.locate_file(shipped)), PROTOS / name)
