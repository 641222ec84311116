"""The players and the ball, as the cameras that follow play see them."""

from operator import attrgetter

import numpy as np

from touchline.demo.cast import Person
from touchline.demo.optics import Floats, View
from touchline.demo.paint import WHITE, Picture, disc, layered_strokes, strokes
from touchline.demo.play import BALL_RADIUS, Play
from touchline.demo.script import FRAME_RATE, HEIGHT, WIDTH

# Each joint is a pair, left and right. A hem and a cuff are where shorts and sleeves end.
_FOOT, _KNEE, _HEM, _HIP, _WAIST, _CHEST = range(6)
_SHOULDER, _CUFF, _ELBOW, _HAND, _HEAD, _CROWN = range(6, 12)
# In painting order: the joints at its ends, its width in metres, and its colour.
_PARTS = [
    (_HEM, _KNEE, 0.14, attrgetter("skin")),
    (_KNEE, _FOOT, 0.11, attrgetter("kit.shirt")),
    (_HIP, _HEM, 0.19, attrgetter("kit.shorts")),
    (_WAIST, _CHEST, 0.23, attrgetter("kit.shirt")),
    (_CUFF, _ELBOW, 0.09, attrgetter("skin")),
    (_ELBOW, _HAND, 0.08, attrgetter("skin")),
    (_SHOULDER, _CUFF, 0.12, attrgetter("kit.shirt")),
    (_CROWN, _CROWN, 0.21, attrgetter("hair")),
    (_HEAD, _HEAD, 0.18, attrgetter("skin")),
]
_PART_ENDS = np.array([part[:2] for part in _PARTS])
_PART_WIDTHS = np.array([part[2] for part in _PARTS])
_SIDES = np.array([1, -1])
_STRIDE_METRES = 2.8
_SPRINT_METRES_PER_SECOND = 4.5
_SHADOW = (50, 88, 38)
_SHADOW_PER_METRE = np.array([0.45, 0.3, -1])


class Figures:
    def __init__(self, play: Play, people: list[Person]) -> None:
        self._ball, self._joints = play.ball, _skeletons(play)
        self._colours = np.array([[colour(person) for *_, colour in _PARTS] for person in people])

    def paint(self, picture: Picture, view: View, moment: int) -> None:
        self._paint_players(picture, view, self._joints[moment])
        ball = self._ball[moment]
        (centre, shadow), (depth, _) = view.project([ball, _on_grass(ball)])
        radius = max(1.5, BALL_RADIUS * view.focal_length / depth)
        strokes(picture, [shadow + radius * np.array([(-0.7, 0), (0.7, 0)])], _SHADOW, radius)
        disc(picture, centre, radius, WHITE)

    def _paint_players(self, picture: Picture, view: View, joints: Floats) -> None:
        hips, depths = view.project(joints[:, _HIP, 0])
        scales = view.focal_length / depths[:, None]
        half_frame = WIDTH / 2, HEIGHT / 2
        in_view = (depths > 3) & (np.abs(hips - half_frame) - 2 * scales < half_frame).all(axis=1)
        far_to_near = [index for index in np.argsort(-depths) if in_view[index]]
        joints, scales = joints[far_to_near], scales[far_to_near]

        shadows, _ = view.project(_on_grass(joints[:, [_FOOT, _HEAD]]).swapaxes(1, 2))
        layered_strokes(picture, shadows, np.tile(_SHADOW, (len(joints), 1)), 0.1 * scales)
        limbs, _ = view.project(joints[:, _PART_ENDS].swapaxes(2, 3))
        colours = self._colours[far_to_near].reshape(-1, 3)
        layered_strokes(picture, limbs.reshape(-1, 2, 2, 2), colours, _PART_WIDTHS * scales - 0.5)


def _on_grass(points: Floats) -> Floats:
    return np.asarray(points + points[..., 2:] * _SHADOW_PER_METRE)


def _skeletons(play: Play) -> Floats:
    """Everyone's joints in the world, shaped (frames, players, joints, sides, 3)."""
    velocity = np.gradient(play.players, axis=0) * FRAME_RATE
    speed = np.linalg.norm(velocity, axis=-1, keepdims=True)
    to_ball = play.ball[:, None, :2] - play.players
    facing = velocity + to_ball / (1 + np.linalg.norm(to_ball, axis=-1, keepdims=True))
    heading = np.arctan2(facing[..., 1:], facing[..., :1])
    effort = np.minimum(speed / _SPRINT_METRES_PER_SECOND, 1) ** 0.6
    phase = 2 * np.pi * np.cumsum(speed, axis=0) / FRAME_RATE / _STRIDE_METRES
    swing = effort * np.sin(phase) * _SIDES

    def bone(length: float, angle: Floats, outward: float) -> Floats:
        """A bone that hangs straight down until `angle` swings it forward."""
        ahead, aside = length * np.sin(angle), outward * _SIDES
        x = ahead * np.cos(heading) - aside * np.sin(heading)
        y = ahead * np.sin(heading) + aside * np.cos(heading)
        return np.stack(np.broadcast_arrays(x, y, -length * np.cos(angle)), axis=-1)

    lean, thigh_angle = -0.22 * effort, 0.7 * swing + 0.2 * effort
    hip = np.pad(play.players, [(0, 0), (0, 0), (0, 1)])[:, :, None] + bone(-0.96, 0 * lean, 0.1)
    thigh = bone(0.47, thigh_angle, 0.03)
    shin = bone(0.47, thigh_angle - effort * (0.75 + 0.6 * np.cos(phase) * _SIDES), 0.01)
    shoulder = hip + bone(-0.52, lean, 0.08)
    arm = bone(0.3, -0.8 * swing, 0.08)
    hand = shoulder + arm + bone(0.28, 1.4 * effort - 0.8 * swing + 0.2, 0)
    waist, chest, head, crown = (
        hip + bone(-height, lean, outward)
        for height, outward in [(0.14, -0.04), (0.46, -0.02), (0.72, -0.1), (0.78, -0.1)]
    )
    legs = [hip + thigh + shin, hip + thigh, hip + 0.55 * thigh, hip]
    arms = [shoulder, shoulder + arm / 2, shoulder + arm, hand]
    return np.stack([*legs, waist, chest, *arms, head, crown], axis=2)
