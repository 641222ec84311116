"""The package as others install it: built from the repository, and run outside it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def test_the_wheel_runs_outside_the_checkout(short_clip, tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    site = tmp_path / "site"
    install = ["-m", "pip", "install", "--no-deps", "--target", site, *tmp_path.glob("*.whl")]
    subprocess.run([sys.executable, *install], check=True, capture_output=True)

    def run(*command):
        environment = os.environ | {
            "PYTHONPATH": str(site),
            "TOUCHLINE_HOME": str(tmp_path / "home"),
        }
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    assert str(site) in run(sys.executable, "-c", "import touchline; print(touchline.__file__)")
    assert json.loads(run(site / "bin/touchline", "analyze", short_clip, "--json"))["duration"] == 3


@pytest.mark.cluster
def test_the_demo_makes_a_reel(tmp_path):
    demo = [sys.executable, "-m", "touchline.demo", "--folder", tmp_path]
    said = subprocess.check_output(demo, text=True)
    assert f"Wrote {tmp_path / 'reel.mp4'}" in said
    assert sorted(path.name for path in tmp_path.iterdir()) == ["match.mp4", "reel.mp4"]
