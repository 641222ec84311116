"""The empty ground: grass, markings, goals, hoardings and stands."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from touchline.demo.cast import spectator
from touchline.demo.optics import Floats, View
from touchline.demo.paint import (
    GOLD,
    NAVY,
    WHITE,
    Picture,
    disc,
    filled,
    label,
    polygon,
    shrunk,
    strokes,
)
from touchline.demo.play import GOAL_LINE, TOUCHLINE
from touchline.demo.script import HEIGHT, WIDTH

_OVERSAMPLING = 2
_TEXELS_PER_METRE = 14
_GROUND = np.array([GOAL_LINE + 6.5, TOUCHLINE + 5])  # from the centre spot to the hoardings
_BAY_METRES = 12
_NEAREST_METRES = 2
_NIGHT = (18, 22, 34)
_ADVERTS = [
    ("TOUCHLINE", NAVY, GOLD),
    ("ORVANA", (200, 30, 44), WHITE),
    ("KELVIX", WHITE, (30, 80, 190)),
    ("NORDAQ AIR", (16, 110, 190), WHITE),
]


class _Bay(NamedTuple):
    """A stretch of stand: the ends of its foot, and the way that it rises."""

    left: Floats
    right: Floats
    outward: Floats


class Stadium:
    def __init__(self, chance: np.random.Generator) -> None:
        self._grass = _grass(chance)
        self._stands = [_stand(chance) for _ in range(3)]
        self._hoardings = []
        for text, ground, ink in _ADVERTS:
            self._hoardings.append(board := filled(384, 40, ground))
            label(board, text, (192, 20), 26, ink)

    def photograph(self, view: View, width: int, height: int) -> Picture:
        picture = filled(width, height, _NIGHT)
        x, y = _GROUND
        _lay(picture, view, self._grass, np.array([(-x, y, 0), (x, y, 0), (-x, -y, 0)]))
        for strip in _markings():
            pixels, depths = view.project(strip)
            if depths.min() > _NEAREST_METRES:
                polygon(picture, pixels, (226, 236, 222))
        for index, (left, right, outward) in enumerate(_bays()):
            if (left - view.position) @ outward > 0:  # the camera is not in this stand
                rake, board = 26 * outward + (0, 0, 17), np.array([0, 0, 1.1])
                stand = self._stands[index % len(self._stands)]
                _lay(picture, view, stand, np.array([left + rake, right + rake, left]))
                hoarding = self._hoardings[index % len(self._hoardings)]
                _lay(picture, view, hoarding, np.array([left + board, right + board, left]))
        for end in (-1, 1):
            paint_goal(picture, view, end)
        return picture


class Backdrop:
    """All that one camera sees of the ground, painted once.

    A camera turns and zooms but never moves, so each of its frames is one warp of this panorama.
    """

    def __init__(self, stadium: Stadium, views: Sequence[View], blur: float = 0) -> None:
        middle = views[len(views) // 2]
        frame = np.array([(0, 0, 1), (WIDTH, 0, 1), (0, HEIGHT, 1), (WIDTH, HEIGHT, 1)])
        corners = np.concatenate([frame @ view.pixels_to(middle).T for view in views])
        corners = corners[:, :2] / corners[:, 2:]
        left, top = corners.min(axis=0) - 4
        width, height = (corners.max(axis=0) + 4 - (left, top)).astype(int).tolist()

        def reframed(zoom: float) -> View:
            shift = np.array([(zoom, 0, -zoom * left), (0, zoom, -zoom * top), (0, 0, 1)])
            return View(middle.position, shift @ middle.rays, zoom * middle.focal_length)

        large = stadium.photograph(
            reframed(_OVERSAMPLING), _OVERSAMPLING * width, _OVERSAMPLING * height
        )
        self._view = reframed(1)
        self._panorama = cv2.GaussianBlur(shrunk(large, _OVERSAMPLING), (0, 0), max(blur, 0.4))

    def seen_by(self, view: View) -> Picture:
        warp = self._view.pixels_to(view)
        return np.asarray(cv2.warpPerspective(self._panorama, warp, (WIDTH, HEIGHT)), np.uint8)


def _lay(picture: Picture, view: View, texture: Picture, corners: Floats) -> None:
    """Paint `texture` on the rectangle with these top left, top right and bottom left corners."""
    origin, right, bottom = corners
    height, width = texture.shape[:2]
    across, down = (right - origin) / (width - 1), (bottom - origin) / (height - 1)
    warp = view.rays @ np.column_stack([across, down, origin - view.position])
    # The part of a plane that is behind the camera would come out mirrored, so bound what is not.
    steps = np.linspace(0, 1, 40)[:, None]
    pixels, depths = view.project(
        origin + steps[:, None] * (right - origin) + steps * (bottom - origin)
    )
    pixels = pixels[depths > _NEAREST_METRES].clip(0, picture.shape[1::-1])
    if len(pixels):
        (left, top), (end, foot) = pixels.min(axis=0).astype(int), pixels.max(axis=0).astype(int)
        window = picture[top : foot + 1, left : end + 1]
        if min(window.shape[:2]) > 1:
            warp = np.array([(1, 0, -left), (0, 1, -top), (0, 0, 1)]) @ warp
            size = window.shape[1::-1]
            cv2.warpPerspective(texture, warp, size, window, borderMode=cv2.BORDER_TRANSPARENT)


def _grass(chance: np.random.Generator) -> Picture:
    width, height = (2 * _GROUND * _TEXELS_PER_METRE).astype(int).tolist()
    x = np.linspace(-_GROUND[0], _GROUND[0], width)
    y = np.linspace(-_GROUND[1], _GROUND[1], height)[:, None]
    light = 1 + 0.075 * np.tanh(12 * np.sin(np.pi * x / (GOAL_LINE / 10)))
    light = light + 0.018 * np.tanh(8 * np.sin(np.pi * y / (TOUCHLINE / 6)))
    light -= 0.1 * ((x / _GROUND[0]) ** 2 + (y / _GROUND[1]) ** 2) / 2
    for grain, depth in [(90, 0.02), (14, 0.014), (2, 0.028)]:
        noise = chance.normal(0, depth, (height // grain, width // grain))
        light += cv2.resize(noise, (width, height), interpolation=cv2.INTER_CUBIC)
    return np.asarray(light[..., None] * (84, 134, 56), np.uint8)


def _stand(chance: np.random.Generator) -> Picture:
    """One bay of two tiers, with steps down its side."""
    seat, row, width, height = 12, 17, 264, 680
    bay = filled(width, height, (34, 30, 38))
    for y in range(0, height - 2 * row, row):
        polygon(bay, [(0, y), (13, y), (13, y + 12), (0, y + 12)], (112, 112, 116))
        for x in range(20, width, seat):
            fan, (dx, dy) = spectator(chance), chance.uniform(-3, 3, 2)
            strokes(bay, [[(x + dx, y + dy + 9), (x + dx, y + dy + 16)]], fan.kit.shirt, 9)
            disc(bay, (x + dx, y + dy - 1), 2.8, fan.hair)
            disc(bay, (x + dx, y + dy + 1), 2.4, fan.skin)
    bay[290:320] = NAVY
    label(bay, "RIVERMOUTH", (width / 2, 305), 15, WHITE)
    shade = np.linspace(0.5, 0.88, height)[:, None, None]  # the roof keeps light off the back rows
    return np.asarray(bay * shade + 14, np.uint8)


def _bays() -> list[_Bay]:
    x, y = _GROUND
    corners = np.array([(-x, y, 0), (x, y, 0), (x, -y, 0), (-x, -y, 0), (-x, y, 0)])
    sides: list[_Bay] = []
    overruns: list[_Bay] = []  # these close the corners, and the sides are painted over them
    for start, end in pairwise(corners):
        count = round(np.linalg.norm(end - start) / _BAY_METRES)
        step = (end - start) / count
        outward = np.cross((0, 0, 1), step / np.linalg.norm(step))
        for index in range(-2, count + 2):
            left = start + index * step
            (sides if 0 <= index < count else overruns).append(_Bay(left, left + step, outward))
    return overruns + sides


def _markings() -> Iterator[Floats]:
    """Short strips of paint, each as four corners."""

    def arc(x: float, radius: float, half_angle: float) -> Floats:
        angles = np.linspace(-half_angle, half_angle, 40)
        return np.column_stack([x - radius * np.cos(angles), radius * np.sin(angles)])

    def box(depth: float, half_width: float) -> Floats:
        near, far = GOAL_LINE, GOAL_LINE - depth
        corners = [(near, -half_width), (far, -half_width), (far, half_width), (near, half_width)]
        sides = pairwise([*corners, corners[0]])
        return np.concatenate(
            [np.linspace(a, b, 12, endpoint=False) for a, b in sides] + [corners[:1]]
        )

    spot = GOAL_LINE - 11
    half = [box(GOAL_LINE, TOUCHLINE), box(16.5, 20.16), box(5.5, 9.16)]
    half += [arc(0, 9.15, np.pi / 2), arc(spot, 9.15, 0.925), arc(spot, 0.08, np.pi)]
    for path in half + [-path for path in half]:
        for start, end in pairwise(np.pad(path, [(0, 0), (0, 1)])):
            dx, dy, _ = 0.06 * (end - start) / np.linalg.norm(end - start)
            side = np.array([-dy, dx, 0])
            yield np.array([start - side, start + side, end + side, end - side])


def paint_goal(picture: Picture, view: View, end: int) -> None:
    line, back, post, bar = end * GOAL_LINE, end * (GOAL_LINE + 2), 3.66, 2.44
    frame = np.array([(line, -post, 0), (line, -post, bar), (line, post, bar), (line, post, 0)])
    pixels, depths = view.project(frame)
    if depths.min() < 2 * _NEAREST_METRES:
        return
    rear = frame * (back / line, 1, 0.9)
    hoops = np.linspace(frame, rear, 8)
    ribs = [np.linspace(frame[i], frame[i + 1], n) for i, n in enumerate([9, 26, 9])]
    cords = [(point, point * (back / line, 1, 0.9)) for point in np.concatenate(ribs)]
    cords += [
        *np.linspace(rear[[0, 1]], rear[[3, 2]], 26),
        *np.linspace(rear[[0, 3]], rear[[1, 2]], 9),
    ]
    netted = picture.copy()
    for mesh in (hoops, np.array(cords)):
        strokes(netted, view.project(mesh)[0], WHITE, 0.015 * view.focal_length / depths.mean())
    cv2.addWeighted(picture, 0.5, netted, 0.5, 0, picture)
    strokes(picture, [pixels], WHITE, 0.14 * view.focal_length / depths.mean())
