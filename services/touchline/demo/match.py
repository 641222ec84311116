"""Drawing a short broadcast whose every cut, replay and incident is known."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

from touchline.demo.board import Board
from touchline.demo.crowd import crowd_noise
from touchline.demo.director import write_script
from touchline.demo.graphics import paint_wipe
from touchline.demo.paint import Picture
from touchline.demo.plot import Plot
from touchline.demo.scene import Scene
from touchline.demo.scoreboard import paint_scoreboard, score_on_air
from touchline.demo.script import FRAME_RATE, HEIGHT, WIDTH, Script, Take
from touchline.demo.truth import truth_of
from touchline.media.writer import PictureFormat, write_mp4
from touchline.timeline import Timeline, Transition
from touchline.work import Progress, ignore_progress

_USUAL_PLOT, _USUAL_BOARD = Plot(), Board()


def draw_match(
    path: Path,
    *,
    plot: Plot = _USUAL_PLOT,
    board: Board = _USUAL_BOARD,
    seed: int = 0,
    wipes: bool = True,
    sound: bool = True,
    director: bool = True,
    incidents: bool = True,
    progress: Progress = ignore_progress,
) -> Timeline:
    """Write an MP4, by default with a near miss and a goal, and return the truth about it.

    Without `wipes`, replays start and end on dissolves. Without a `director` there is one fixed
    camera and no graphics. Without `incidents` there is only ordinary play, and less of it.
    """
    plot = plot if incidents else replace(plot, beats=())
    script = write_script(plot, seed, wipes=wipes, director=director)
    for_pictures, for_sound = np.random.default_rng(seed).spawn(2)
    noise = crowd_noise(script, for_sound)
    with write_mp4(path, PictureFormat(WIDTH, HEIGHT, Fraction(FRAME_RATE)), sound=sound) as writer:
        for drawn, picture in enumerate(_broadcast(script, board, Scene(script, for_pictures)), 1):
            writer.add_rgb(picture)
            if sound:
                writer.add_sound(next(noise))
            progress("drawing", drawn / script.frames)
    return truth_of(script, board)


def _broadcast(script: Script, board: Board, scene: Scene) -> Iterator[Picture]:
    """The vision mixer's output."""
    feed = lru_cache(maxsize=2)(scene.feed)

    def on_air(take: Take, frame: int) -> Picture:
        picture = feed(take)(take.moment(frame))
        if score := score_on_air(board, script, take, frame):
            paint_scoreboard(picture, board, score, script.match_time(frame))
        return picture

    def mixed(leaving: Take, entering: Take, frame: int) -> Picture:
        share = (entering.way_in.index(frame) + 0.5) / len(entering.way_in)
        if entering.entered_by is Transition.WIPE:
            picture = on_air(leaving if frame < entering.start else entering, frame)
            paint_wipe(picture, share)
        else:
            picture = on_air(leaving, frame)
            cv2.addWeighted(picture, 1 - share, on_air(entering, frame), share, 0, picture)
        return picture

    frame = 0
    for leaving, entering in pairwise(script.takes):
        yield from (on_air(leaving, f) for f in range(frame, entering.way_in.start))
        yield from (mixed(leaving, entering, f) for f in entering.way_in)
        frame = entering.way_in.stop
    yield from (on_air(script.takes[-1], f) for f in range(frame, script.frames))
