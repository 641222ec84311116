"""The command, run as a user runs it."""

import json
import os
import pty
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from textwrap import dedent

import pytest

from tests.api.service import until
from tests.api.test_transfer import sound_only
from tests.cli.running import assert_refused, json_from, packages_imported, touchline
from tests.serving.servers import COMMAND, unseen_copy
from tests.storage.minio_server import free_port
from touchline.analysis.version import ANALYSIS_VERSION
from touchline.cli.tables import printable
from touchline.media.probe import probe
from touchline.media.source import FileSource
from touchline.settings import Settings
from touchline.storage import codec
from touchline.storage.library import Library
from touchline.storage.objects import put_bytes

HEAVY = {"av", "cv2", "minio", "numpy", "pydantic", "ray", "scipy", "torch"}


def test_analyze_prints_every_field_even_when_it_is_zero(where, short_clip):
    timeline = json_from("analyze", short_clip, **where)
    assert (timeline["duration"], timeline["events"]) == (3, [])
    shot = timeline["shots"][0]
    assert (shot["start"], shot["replay"]) == (0, False)
    assert shot["camera"].startswith("CAMERA_")
    assert "0 events in 00:03.00." in touchline("analyze", short_clip, **where).stdout


def test_highlights_of_a_match_in_parts(where, drawn_match, short_clip, tmp_path):
    parts, output = (short_clip, drawn_match.path), tmp_path / "reel.mp4"
    reel = json_from("highlights", *parts, "--length", 20, "-o", output, **where)
    assert {segment["part"] for segment in reel["segments"]} == {1}
    assert {"start", "end", "score", "reason"} <= reel["segments"][0].keys()
    assert probe(FileSource(output, "reel")).duration == pytest.approx(reel["duration"], abs=0.2)
    assert list(tmp_path.iterdir()) == [output]
    table = touchline("highlights", *parts, "--length", 20, **where).stdout
    assert reel["segments"][0]["reason"] in table


def test_a_match_with_nothing_in_it_says_so(where, short_clip, tmp_path):
    reel = json_from("highlights", short_clip, "-o", tmp_path / "reel.mp4", **where)
    assert reel["segments"] == []
    assert reel["note"] in touchline("highlights", short_clip, **where).stdout
    assert list(tmp_path.iterdir()) == []


def test_an_empty_reel_says_what_became_of_the_output(short_clip, tmp_path):
    def last_words():
        done = touchline("highlights", short_clip, "-o", "reel.MP4", cwd=tmp_path)
        assert done.returncode == 0
        return done.stderr.splitlines()[-1]

    unwritten = "There were no highlights, so reel.MP4 was not written"
    assert last_words() == f"{unwritten}."
    (tmp_path / "reel.MP4").write_bytes(b"earlier")
    assert last_words() == f"{unwritten}; the file that is already there is unchanged."
    assert (tmp_path / "reel.MP4").read_bytes() == b"earlier"


def test_warnings_go_to_standard_error(where, short_clip, tmp_path, request):
    path, warning = unseen_copy(short_clip, tmp_path), "The recording stops at 0:03."
    video = json_from("analyze", path, **where)["video"]
    home = {"TOUCHLINE_HOME": str(request.getfixturevalue("server").home)} if where else os.environ
    library = Library(Settings.from_environment(home))
    timeline = replace(library.timeline(video, ANALYSIS_VERSION), warnings=(warning,))
    (key,) = (key for key in library.store.keys(f"data/{video}/") if key.endswith(".json"))
    put_bytes(library.store, key, codec.encode(timeline))

    for command in ("analyze", "highlights"):
        plain, as_json = (touchline(command, path, *flags, **where) for flags in ([], ["--json"]))
        assert warning not in plain.stdout
        assert json.loads(as_json.stdout)["warnings"] == [warning]
        for done in (plain, as_json):
            assert done.returncode == 0
            assert done.stderr.splitlines().count(f"Warning: {warning}") == 1


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("absent.mp4", "absent.mp4 does not exist"),
        ("empty.mp4", "empty.mp4 is empty"),
        ("good.mp4 empty.mp4", "empty.mp4 is empty"),
        ("text.mp4", "text.mp4 is not a readable video"),
        ("sound.wav", "sound.wav has no picture"),
        (".", "is a folder"),
        ("good.mp4 text.mp4", "text.mp4 is not a readable video"),
        ("good.mp4 --length 0", "1 second or more"),
        ("good.mp4 --length 0.5 -o text.mp4", "1 second or more"),
        ("good.mp4 --length -5", "1 second or more"),
        ("good.mp4 --length nan", "1 second or more"),
        ("good.mp4 -o absent/reel.mp4", "does not exist"),
        ("good.mp4 -o .", "not a regular file"),
        ("good.mp4 -o new/", "new/ names a folder"),
        ("good.mp4 -o new.mp4/", "new.mp4/ names a folder"),
        ("good.mp4 -o reel.mov", "ends in .mp4"),
        ("good.mp4 -o reel", "ends in .mp4"),
        ("good.mp4 -o link.mp4", "one of the inputs"),
    ],
)
def test_bad_input_gets_one_sentence(where, short_clip, tmp_path, arguments, reason):
    files = {"empty.mp4": b"", "text.mp4": b"Team sheet", "sound.wav": sound_only()}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    good = unseen_copy(short_clip, tmp_path).rename(tmp_path / "good.mp4")
    (tmp_path / "link.mp4").symlink_to(good)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert_refused(touchline("highlights", *arguments.split(), cwd=tmp_path, **where), reason)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_listing_and_deleting(where, short_clip, tmp_path):
    path = unseen_copy(short_clip, tmp_path).rename(tmp_path / "[b]Köln\x1b[2J.mp4")
    name = json_from("analyze", path, **where)["video"]
    assert "[b]Köln\\x1b[2J.mp4" in touchline("list", "videos", **where).stdout
    listed = {video["name"]: video for video in json_from("list", "videos", **where)["videos"]}
    assert listed[name]["display_name"] == path.name
    assert listed[name]["has_content"] == bool(where)

    assert json_from("delete", name, **where) == {}
    assert_refused(touchline("delete", name, **where), "does not exist")
    assert_refused(touchline("delete", path, **where), "touchline list")
    assert path.exists()
    for kind in ("matches", "reels", "uploads"):
        assert touchline("list", kind, **where).returncode == 0


def test_a_second_reel_starts_light(where, drawn_match):
    json_from("highlights", drawn_match.path, **where)
    imported = packages_imported("highlights", drawn_match.path, "--length", 15, **where)
    assert not imported & (HEAVY | {"rich"})
    assert ("grpc" in imported) == bool(where)


def test_help_starts_light():
    assert not packages_imported("--help") & (HEAVY | {"google", "grpc", "rich"})


def test_ctrl_c_cancels_and_leaves_nothing(where, drawn_match, tmp_path, request):
    json_from("analyze", drawn_match.path, **where)
    terminal, its_end = pty.openpty()
    command = [*COMMAND, "highlights", *[drawn_match.path] * 8, "-o", tmp_path / "reel.mp4"]
    environment = os.environ | where | {"TERM": "xterm"}
    with subprocess.Popen(command, env=environment, stderr=its_end) as process:
        os.close(its_end)
        shown = b""
        while b"Rendering" not in shown:
            shown += os.read(terminal, 4096)
        process.send_signal(signal.SIGINT)
        with suppress(OSError):  # how Linux says that the other end has closed
            while more := os.read(terminal, 4096):
                shown += more
    os.close(terminal)
    assert process.returncode == 130
    assert shown.index(b"Stopping...") < shown.index(b"Cancelled.")
    assert b"Traceback" not in shown
    assert list(tmp_path.iterdir()) == []
    if where:
        client = request.getfixturevalue("client")
        until(lambda: not list(client.list_operations(unfinished=True)))
        assert all(len(reel.parts) < 8 for reel in client.list_reels())


def test_ctrl_c_is_acknowledged_before_the_tidying_ends():
    script = """
        import signal, sys
        from touchline.cli import main

        @main.command()
        def slow():
            try:
                signal.raise_signal(signal.SIGINT)
            finally:
                print("Tidied.", file=sys.stderr)

        main(["slow"])
    """
    done = subprocess.run([sys.executable, "-c", dedent(script)], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "Stopping...\nTidied.\nCancelled.\n")


def test_two_commands_share_a_home_with_a_server(server, client, short_clip, tmp_path):
    path = unseen_copy(short_clip, tmp_path)
    environment = os.environ | {"TOUCHLINE_HOME": str(server.home)}
    command = [*COMMAND, "analyze", path, "--json"]
    both = [subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) for _ in range(2)]
    served = client.analyze_file(path)
    first, second = (json.loads(process.communicate()[0]) for process in both)
    assert first == second
    assert first["video"] == served.video


def test_a_server_that_is_not_there():
    address = f"127.0.0.1:{free_port()}"
    assert_refused(touchline("list", "videos", "--server", address), f"answering at {address}")
    assert_refused(touchline("list", "videos", "--server", "nowhere"), "HOST:PORT")


def test_serve_refuses_before_it_starts_anything(server):
    assert_refused(touchline("serve", "--host", "0.0.0.0"), "TOUCHLINE_TOKEN")
    assert_refused(touchline("serve", "--port", 0, TOUCHLINE_HOME=str(server.home)), "Another")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert_refused(touchline("serve", "--port", taken.getsockname()[1]), "choose another")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_file_name_that_is_not_unicode(where, short_clip, tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9.mp4")
    path.symlink_to(short_clip)
    assert json_from("analyze", path, **where)["duration"] == 3
    assert printable(path.name) == "caf\\udce9.mp4"
