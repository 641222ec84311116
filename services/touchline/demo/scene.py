"""What each camera sees, before any graphics."""

from collections.abc import Callable

import numpy as np

from touchline.demo.cast import CLUBS, dressed_in, line_up, spectator
from touchline.demo.figures import Figures
from touchline.demo.optics import View
from touchline.demo.paint import Picture, filled
from touchline.demo.play import GOAL_LINE, direction, simulate, smoothed
from touchline.demo.portrait import Pose, portrait
from touchline.demo.script import (
    FRAME_RATE,
    HEIGHT,
    TRANSITION_FRAMES,
    WIDTH,
    Angle,
    Script,
    Take,
)
from touchline.demo.stadium import Backdrop, Stadium, paint_goal

Feed = Callable[[int], Picture]
"""A fresh picture of a given frame of the match."""

_GANTRY = (0, -72, 25)
_HANDLE_FRAMES = max(TRANSITION_FRAMES.values()) // 2
_GESTURE_FRAMES = 9  # from one extreme of a gesture to the other
_GESTURES = {
    Angle.PLAYER: (Pose(0.22, -0.5, 0.1, swing=-0.5), Pose(0.22, -0.5, 0.25, swing=0.5)),
    Angle.CELEBRATION: (Pose(0.9, 2.9, 0.8), Pose(1.5, 3.1, 1.0)),
    Angle.DISMAY: (Pose(2.25, 4.22, 0.2), Pose(2.3, 4.26, 0.5)),
}


class Scene:
    def __init__(self, script: Script, chance: np.random.Generator) -> None:
        self._chance = chance
        self._stadium = Stadium(chance)
        self._play = simulate(script, chance)
        self._figures = Figures(self._play, line_up(chance))

    def feed(self, take: Take) -> Feed:
        first, last = max(take.start - _HANDLE_FRAMES, 0), take.end + _HANDLE_FRAMES
        moments = range(take.moment(first), take.moment(last) + 1)
        if take.angle is Angle.FANS:
            return self._fans()
        if take.angle in _GESTURES:
            return self._close_up(take, moments)
        return self._following_play(take, moments)

    def _following_play(self, take: Take, moments: range) -> Feed:
        way = direction(take.team)
        ball = smoothed(self._play.ball, 0.35 if take.is_replay else 0.9)

        def view_at(moment: int) -> View:
            x, y, _ = ball[moment]
            match take.angle:
                case Angle.FIXED:
                    return View.aimed((0, -80, 38), (0, -3, 0), 400)
                case Angle.BEHIND_GOAL:
                    target = way * 21 + 0.4 * x, 0.6 * y, 0
                    return View.aimed((way * (GOAL_LINE + 22), 3, 9), target, 820)
                case Angle.REVERSE:
                    return View.aimed((way * 30, 38, 6), (x, y, 1), 2100)
                case _:
                    target = 0.88 * x, 0.45 * y + 6, 0
                    return View.aimed(_GANTRY, target, 1020 + 3 * abs(x))

        views = {moment: view_at(moment) for moment in moments}
        backdrop = Backdrop(self._stadium, list(views.values()))

        def picture_at(moment: int) -> Picture:
            picture = backdrop.seen_by(views[moment])
            self._figures.paint(picture, views[moment], moment)
            if take.angle is Angle.BEHIND_GOAL:  # from here the net is in front of the players
                paint_goal(picture, views[moment], way)
            return picture

        return picture_at

    def _close_up(self, take: Take, moments: range) -> Feed:
        player = dressed_in(CLUBS[take.team].kit, self._chance)
        poses = np.linspace(*_GESTURES[take.angle], _GESTURE_FRAMES)
        sprites = [portrait(player, Pose(*pose), 4.4) for pose in poses]
        spot = self._chance.uniform(-25, 25)
        pace = 0.2 if take.angle is Angle.DISMAY else 1.0
        tracking = np.linspace(0, 3 * pace, len(moments))
        views = [View.aimed((spot, -36, 4), (spot + x, 4, 1.25), 3000) for x in tracking]
        backdrop = Backdrop(self._stadium, views, blur=4)

        def picture_at(moment: int) -> Picture:
            picture = backdrop.seen_by(views[moment - moments.start])
            beat = np.pi * moment / _GESTURE_FRAMES
            sprite = sprites[round((_GESTURE_FRAMES - 1) * (1 - np.cos(beat)) / 2)]
            x = WIDTH / 2 + 36 * np.sin(beat / 7) + 4 * pace * np.sin(beat)
            sprite.paste(picture, x, 150 + 5 * pace * np.cos(2 * beat))
            return picture

        return picture_at

    def _fans(self) -> Feed:
        chance = self._chance
        fans = []
        for row in range(7):  # from the back
            scale = 0.78 + 0.07 * row
            for x in np.arange(-20, WIDTH + 90, 50 * scale):
                raised = chance.uniform(1.7, 2.8) if chance.random() < 0.7 else 0.3
                pose = Pose(
                    raised, chance.uniform(2.7, 3.4), chance.random(), chance.normal(0, 0.3)
                )
                place = x + chance.uniform(-12, 12), 6 + row * 54 + chance.uniform(-12, 12)
                fans.append((portrait(spectator(chance), pose, scale), place, chance.random()))
        terrace = filled(WIDTH, HEIGHT, (30, 26, 34))

        def picture_at(moment: int) -> Picture:
            picture, seconds = terrace.copy(), moment / FRAME_RATE
            pan = 30 * np.sin(seconds / 2) - 30
            for sprite, (x, y), phase in fans:
                sprite.paste(picture, x + pan, y - 9 * abs(np.sin(5.5 * seconds + np.pi * phase)))
            return picture

        return picture_at
