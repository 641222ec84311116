"""The command, run as a user runs it."""

import json
import os
import subprocess

from tests.serving.servers import COMMAND


def touchline(*arguments, cwd=None, **variables):
    command = [*COMMAND, *map(str, arguments)]
    environment = os.environ | variables
    return subprocess.run(command, env=environment, cwd=cwd, capture_output=True, text=True)


def json_from(*arguments, **variables):
    done = touchline(*arguments, "--json", **variables)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def packages_imported(*arguments, **variables):
    done = touchline(*arguments, PYTHONPROFILEIMPORTTIME="1", **variables)
    assert done.returncode == 0, done.stderr
    return {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}


def assert_refused(done, reason):
    assert done.returncode == 1
    assert done.stdout == ""
    (line,) = (line for line in done.stderr.splitlines() if not line.endswith("%"))
    assert line.startswith("Error: ")
    assert reason in line
