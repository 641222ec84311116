"""One person from the waist up, facing the camera. Shapes are in centimetres from the chin."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike

from touchline.demo.cast import Person
from touchline.demo.optics import Floats
from touchline.demo.paint import GOLD, WHITE, Colour, Picture, Sprite, filled, label, polygon

_SIZE = np.array([124, 150])
_MIRROR = np.array([-1, 1])
_TORSO = [(7, 4), (19, 9), (21, 14), (19, 28), (16.5, 46), (17.5, 62), (18, 80), (18, 90)]
_FACE = [(3.2, 0), (7, -4.5), (8.2, -11), (8.2, -18), (5, -23.5)]
_HAIR = [(4, -26), (8.8, -22.5), (9, -16), (8.2, -11), (7.3, -16), (6.6, -20), (2, -19.6)]
_DARK = (36, 22, 20)


class Pose(NamedTuple):
    """Arm angles are in radians, outward from hanging straight down."""

    upper_arm: float
    forearm: float
    mouth: float
    """From 0, shut, to 1, roaring."""
    swing: float = 0.0
    """Added to one arm and taken from the other."""


def portrait(person: Person, pose: Pose, pixels_per_centimetre: float) -> Sprite:
    """The chin is at the sprite's middle."""
    easel = _Easel(pixels_per_centimetre)
    kit = person.kit
    elbows = {}
    for side in (-1, 1):
        shoulder = np.array([side * 16.5, 15])
        elbows[side] = shoulder + _reach(28, pose.upper_arm + 0.2 * side * pose.swing, side)
        cuff = (shoulder + elbows[side]) / 2
        easel.solid(_limb(cuff, elbows[side], 5, 4.1), person.skin, 4)
        easel.solid(_limb(shoulder, cuff, 6.6, 5.6), _dimmed(kit.shirt, 0.9), 3, cloth=True)
    easel.solid(_limb((0, -6), (0, 10), 5.4, 6), _dimmed(person.skin, 0.85), 5)
    easel.solid(_rounded(_symmetric([(1, 11), *_TORSO])), kit.shirt, 12, cloth=True)
    for side in (-1, 1):
        easel.flat(_limb((side * 6.6, 4.8), (0, 11.4), 1, 1), kit.trim)
        easel.flat(_limb((side * 9, 6.2), (side * 18, 10), 0.6, 0.6), kit.trim)
    if kit.sponsor:
        easel.flat(_rounded([(6.5, 17), (13, 17), (13, 22.5), (9.7, 26), (6.5, 22.5)]), GOLD)
        easel.text(kit.sponsor, (0, 33), 5, kit.trim)
    _paint_head(easel, person, pose.mouth)
    for side, elbow in elbows.items():
        forearm = _reach(24, pose.forearm + side * pose.swing, side)
        easel.solid(_limb(elbow, elbow + forearm, 4.2, 2.7), person.skin, 4)
        easel.solid(_limb(elbow + 1.05 * forearm, elbow + 1.2 * forearm, 3.6, 3.9), person.skin, 4)
    return Sprite.of(easel.picture)


def _paint_head(easel: "_Easel", person: Person, mouth: float) -> None:
    skin, crease = person.skin, _dimmed(person.skin, 0.66)
    for side in (-1, 1):
        easel.solid(_oval(side * 8.3, -10.5, 1.4, 2.8), skin, 2)
    easel.solid(_rounded(_symmetric([(0.5, 0.6), *_FACE])), skin, 7)
    easel.solid(_rounded(_symmetric(_HAIR)), person.hair, 3, cloth=True)
    for side in (-1, 1):
        easel.flat(_oval(side * 3.4, -12.8, 2.2, 1.2), _dimmed(skin, 0.78))
        easel.flat(_oval(side * 3.4, -12.5, 1.45, 0.55), _dimmed(WHITE, 0.85))
        easel.flat(_oval(side * 3.2, -12.55, 0.62, 0.62), _DARK)
        easel.flat(_limb((side * 1.7, -14.4), (side * 5.3, -14.7), 0.45, 0.3), person.hair)
    easel.flat(_limb((0.8, -11.5), (1.3, -8.2), 0.15, 0.4), _dimmed(skin, 0.78))
    easel.flat(_oval(0, -7.4, 1.7, 0.45), crease)
    easel.flat(_oval(0, -4.2 + 0.5 * mouth, 2.9, 0.75 + 1.5 * mouth), crease)
    easel.flat(_oval(0, -4.2 + 0.5 * mouth, 2.4, 0.15 + 1.6 * mouth), (70, 20, 24))
    if mouth > 0.3:
        easel.flat(_oval(0, -4.1 - 0.7 * mouth, 1.7, 0.35), WHITE)


class _Easel:
    def __init__(self, scale: float) -> None:
        self._scale = scale
        width, height = (_SIZE * scale).astype(int).tolist()
        self.picture: Picture = filled(width, height, (0, 0, 0, 0))

    def flat(self, outline: Floats, colour: Colour) -> None:
        polygon(self.picture, self._pixels(outline), (*colour, 255))

    def text(self, text: str, centre: ArrayLike, height: float, colour: Colour) -> None:
        x, y = self._pixels(centre)
        label(self.picture, text, (x, y), height * self._scale, (*colour, 255))

    def solid(self, outline: Floats, colour: Colour, depth: float, *, cloth: bool = False) -> None:
        """A shape lit from the top left, as if it bulged `depth` towards the camera."""
        corners = self._pixels(outline)
        left, top = np.maximum(corners.min(axis=0) - 2, 0).astype(int)
        right, bottom = (corners.max(axis=0) + 3).astype(int)
        under = self.picture[top:bottom, left:right]
        if min(under.shape[:2]) < 2:  # a hand can reach off the canvas
            return
        mask = np.zeros(under.shape[:2], np.uint8)
        polygon(mask, corners - (left, top), (255,))
        inset = cv2.distanceTransform(mask, cv2.DIST_L2, 3) / (depth * self._scale)
        bulge = cv2.GaussianBlur(np.sin(np.minimum(inset, 1) * np.pi / 2), (0, 0), self._scale / 2)
        down, across = np.gradient(bulge * depth * self._scale)
        light = 0.72 + 0.26 * bulge + 0.13 * across + 0.07 * down
        if cloth:
            y, x = np.indices(mask.shape, np.float32) / self._scale
            light += 0.035 * np.sin(0.5 * x + 0.45 * y + 2.5 * np.sin(0.16 * y - 0.1 * x))
        lit = cv2.merge([*(light * channel for channel in colour), np.full_like(light, 255)])
        opacity = mask.astype(np.float32) / 255
        under[:] = cv2.blendLinear(cv2.convertScaleAbs(lit), under, opacity, 1 - opacity)

    def _pixels(self, points: ArrayLike) -> Floats:
        return np.asarray(np.add(points, _SIZE / 2) * self._scale, float)


def _dimmed(colour: Colour, share: float) -> Colour:
    return tuple(round(channel * share) for channel in colour)


def _reach(length: float, angle: float, side: int) -> Floats:
    return np.array([side * length * np.sin(angle), length * np.cos(angle)])


def _oval(x: float, y: float, half_width: float, half_height: float) -> Floats:
    angles = np.linspace(0, 2 * np.pi, 28)
    return np.column_stack([x + half_width * np.cos(angles), y + half_height * np.sin(angles)])


def _limb(start: ArrayLike, end: ArrayLike, start_radius: float, end_radius: float) -> Floats:
    circle = _oval(0, 0, 1, 1)
    ends = np.concatenate([np.add(start, start_radius * circle), np.add(end, end_radius * circle)])
    return np.asarray(cv2.convexHull(ends.astype(np.float32))[:, 0], float)


def _symmetric(right_half: ArrayLike) -> Floats:
    half = np.asarray(right_half, float)
    return np.concatenate([half, half[::-1] * _MIRROR])


def _rounded(corners: ArrayLike) -> Floats:
    """Chaikin's corner cutting."""
    outline = np.asarray(corners, float)
    for _ in range(3):
        step = (np.roll(outline, -1, axis=0) - outline) / 4
        outline = np.stack([outline + step, outline + 3 * step], axis=1).reshape(-1, 2)
    return outline
