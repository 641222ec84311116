"""The real OCR, on small videos that hold little but a board, and on real clips."""

import pickle
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from benchmarks.scoreboards import faults, read_labels
from touchline.analysis.board.follow import Follower
from touchline.analysis.scan import scan, scan_ranges
from touchline.demo.board import Board
from touchline.demo.paint import NAVY, WHITE, filled, label
from touchline.demo.scoreboard import paint_scoreboard
from touchline.demo.script import HEIGHT, WIDTH
from touchline.media.probe import probe
from touchline.media.source import FileSource
from touchline.media.writer import PictureFormat, write_mp4
from touchline.timeline import Camera, MatchTime, Shot, Timeline
from touchline.work import ThreadExecutor, ignore_progress

GRASS = (60, 120, 50)
RATE = 2


class PicklingExecutor:
    """Hands each task over as a cluster would."""

    def map(self, task, items):
        for item in items:
            yield pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(task))(item)))


def film(path, seconds, paint):
    with write_mp4(path, PictureFormat(WIDTH, HEIGHT, Fraction(RATE)), sound=False) as writer:
        for frame in range(seconds * RATE):
            picture = filled(WIDTH, HEIGHT, GRASS)
            paint(picture, frame / RATE)
            writer.add_rgb(picture)
    return path


def followed(path, executor=None):
    source = FileSource(path, path.name)
    info = probe(source)
    signals = scan(source, info, scan_ranges(info.duration))
    timeline = Timeline(info.duration, RATE, (Shot(0, info.duration, Camera.WIDE),))
    follower = Follower(source, info, executor or ThreadExecutor(), ignore_progress)
    return follower.with_scoreboard(timeline, signals)


def scores(timeline):
    return [(score.home, score.away) for score in timeline.scores]


def test_a_board_that_moves_late_is_found_again_whoever_runs_the_tasks(tmp_path):
    def paint(picture, time):
        board = Board(place=(0, 0) if time < 160 else (0.2, 0))
        score = (1 if 40 <= time < 60 else 0, 1 if time >= 175 else 0)
        paint_scoreboard(picture, board, score, MatchTime(2, 600 + time))

    path = film(tmp_path / "moves.mp4", 190, paint)
    timeline = followed(path)
    assert scores(timeline) == [(0, 0), (1, 0), (0, 0), (0, 1)]
    assert [score.start for score in timeline.scores[1:]] == pytest.approx([40, 60, 175], abs=2.5)
    assert timeline.match_time(100) == MatchTime(2, pytest.approx(700, abs=1))
    assert followed(path, PicklingExecutor()) == timeline


def test_boards_of_several_matches_give_nothing(tmp_path):
    def paint(picture, time):
        teams = ["ARS  {}-0  CHE", "JUV  {}-0  MIL", "BVB  {}-0  FCB"][int(time // 10)]
        picture[16:40, 20:240] = NAVY
        label(
            picture, f"12:{int(time):02}  " + teams.format(int(time % 10 > 5)), (130, 28), 12, WHITE
        )

    timeline = followed(film(tmp_path / "round-up.mp4", 30, paint))
    assert (timeline.teams, timeline.periods, timeline.scores) == ((), (), ())


def test_a_letterboxed_board_is_read(tmp_path):
    def paint(picture, time):
        bar = HEIGHT // 4
        paint_scoreboard(picture, Board(), (2, 1), MatchTime(1, 100 + time))
        picture[:] = np.roll(picture, bar, axis=0)
        picture[:bar] = picture[-bar:] = 0

    assert scores(followed(film(tmp_path / "bars.mp4", 6, paint))) == [(2, 1)]


def test_the_ocr_is_silent_and_loads_with_telemetry_off():
    script = """
import os, sys, numpy
from touchline.analysis.board import ocr
assert "onnxruntime" not in sys.modules
os.environ.pop("ORT_DISABLE_TELEMETRY", None)
def check(event, details):
    if event == "import" and details[0] == "onnxruntime":
        assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
sys.addaudithook(check)
ocr.lettering_map(numpy.zeros((32, 32), "uint8"))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize(
    ("name", "too_small"),
    [
        ("continuous/usa_argentina_goal.mp4", set()),
        ("event_clips/celebration/england_france_after_goal.mp4", set()),
        ("event_clips/penalty/palace_arsenal_penalty.wmv", {"clock", "teams"}),
    ],
)
def test_real_changes_of_score_are_seen(footage, timeline_of, name, too_small):
    timeline = timeline_of(footage / name)
    assert len(timeline.scores) == 2
    assert faults(timeline, read_labels()[name]) <= too_small
