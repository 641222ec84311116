import subprocess
import sys
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet

from touchline.api.messages import timeline_message
from touchline.timeline import Camera, Shot, Timeline, Transition
from touchline.v1 import service_pb2

PROTOS = Path(__file__).parents[2] / "protos"


def without_json_names(file):
    nested = (inner for message in file.message_type for inner in message.nested_type)
    for message in (*file.message_type, *nested):
        for field in message.field:
            field.ClearField("json_name")
    return file


def test_the_stubs_are_those_of_the_protos(tmp_path):
    compiled = tmp_path / "descriptors"
    sources = [str(path.relative_to(PROTOS)) for path in PROTOS.glob("touchline/v1/*.proto")]
    command = [sys.executable, "-m", "grpc_tools.protoc", "-I.", f"-o{compiled}", *sources]
    subprocess.run(command, cwd=PROTOS, check=True)
    for file in FileDescriptorSet.FromString(compiled.read_bytes()).file:
        stub = service_pb2.DESCRIPTOR.pool.FindFileByName(file.name).serialized_pb
        assert without_json_names(file) == FileDescriptorProto.FromString(stub), "run generate.py"


def test_every_camera_and_transition_has_a_name_in_the_api():
    shots = tuple(Shot(0, 1, camera, entered_by=way) for camera in Camera for way in Transition)
    message = timeline_message("videos/a", Timeline(1, 25, shots))
    assert all(shot.camera and shot.entered_by for shot in message.shots)
