"""Heat in colour, laid over a picture."""

import cv2
import numpy as np

from touchline.classification.displays.moments import Heat
from touchline.media.pictures import Pictures

_LEVELS = np.linspace(0, 1, 256)[:, None, None]
# Inferno grows lighter all the way and has no green. Its black end would pass for shadow.
_INFERNO = cv2.applyColorMap((70 + 185 * _LEVELS).astype(np.uint8), cv2.COLORMAP_INFERNO)[..., ::-1]
_OPACITY = np.interp(_LEVELS, (0, 0.06, 0.3, 1), (0, 0, 0.55, 0.75))
_DIMMED = 0.8
_TINT = (_INFERNO * _OPACITY).astype(np.uint8)
_SHOWING = np.repeat(255 * _DIMMED * (1 - _OPACITY), 3, axis=2).astype(np.uint8)


def colours(heat: Heat) -> Pictures:
    return _INFERNO[np.rint(255 * heat.clip(0, 1)).astype(np.uint8), 0]


def overlaid(picture: Pictures, heat: Heat) -> Pictures:
    """The map covers the whole picture, since the model saw that squeezed and never cropped."""
    height, width, _ = picture.shape
    smooth = cv2.resize(heat, (width, height), interpolation=cv2.INTER_CUBIC)
    levels = (255 * smooth.clip(0, 1)).astype(np.uint8)
    showing = cv2.multiply(picture, cv2.applyColorMap(levels, _SHOWING), scale=1 / 255)
    return np.asarray(cv2.add(showing, cv2.applyColorMap(levels, _TINT)), np.uint8)
