"""Drawing a short broadcast whose every cut, replay and incident is known."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

from touchline.demo.crowd import crowd_noise
from touchline.demo.graphics import paint_scoreboard, paint_wipe
from touchline.demo.paint import Picture
from touchline.demo.scene import Scene
from touchline.demo.script import (
    FRAME_RATE,
    HEIGHT,
    WIDTH,
    Angle,
    Script,
    Take,
    truth_of,
    write_script,
)
from touchline.media.writer import PictureFormat, write_mp4
from touchline.timeline import Timeline, Transition
from touchline.work import Progress, ignore_progress


def draw_match(
    path: Path,
    *,
    seed: int = 0,
    wipes: bool = True,
    sound: bool = True,
    director: bool = True,
    incidents: bool = True,
    progress: Progress = ignore_progress,
) -> Timeline:
    """Write an MP4 with a near miss and a goal, and return the truth about it.

    Without `wipes`, replays start and end on dissolves. Without a `director` there is one fixed
    camera and no graphics. Without `incidents` there is only ordinary play, and less of it.
    """
    script = write_script(seed, wipes=wipes, director=director, incidents=incidents)
    for_pictures, for_sound = np.random.default_rng(seed).spawn(2)
    noise = crowd_noise(script, for_sound)
    with write_mp4(path, PictureFormat(WIDTH, HEIGHT, Fraction(FRAME_RATE)), sound=sound) as writer:
        for drawn, picture in enumerate(_broadcast(script, Scene(script, for_pictures)), 1):
            writer.add_rgb(picture)
            if sound:
                writer.add_sound(next(noise))
            progress("drawing", drawn / script.frames)
    return truth_of(script)


def _broadcast(script: Script, scene: Scene) -> Iterator[Picture]:
    """The vision mixer's output."""
    feed = lru_cache(maxsize=2)(scene.feed)

    def on_air(take: Take, frame: int) -> Picture:
        picture = feed(take)(take.moment(frame))
        if not take.is_replay and take.angle is not Angle.FIXED:
            paint_scoreboard(picture, script, frame)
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
