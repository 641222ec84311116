"""Heat in colour, laid over a picture."""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from touchline.classification.displays.moments import Heat
from touchline.media.pictures import Pictures

_LEVELS = np.linspace(0, 1, 256)[:, None, None]
# Inferno grows lighter all the way and has no green. Its black end would pass for shadow.
_INFERNO = cv2.applyColorMap((70 + 185 * _LEVELS).astype(np.uint8), cv2.COLORMAP_INFERNO)[..., ::-1]
_OPACITY = np.interp(_LEVELS, (0, 0.03, 0.2, 1), (0, 0, 0.55, 0.75))
_TINT = (_INFERNO * _OPACITY).astype(np.uint8)
_SHOWING = np.repeat(255 * (1 - _OPACITY), 3, axis=2).astype(np.uint8)
# The picture loses most of its colour, or a red shirt would pass for heat.
_BRIGHTNESS, _SATURATION, _LUMA = 0.95, 0.45, np.array([0.2126, 0.7152, 0.0722])
_FADE = _BRIGHTNESS * (_SATURATION * np.eye(3) + (1 - _SATURATION) * _LUMA)


def colours(heat: Heat) -> Pictures:
    return np.asarray(_INFERNO[_levels(heat), 0], np.uint8)


def overlaid(picture: Pictures, heat: Heat) -> Pictures:
    """The map covers the whole picture, since the model saw that squeezed and never cropped."""
    height, width, _ = picture.shape
    levels = _levels(cv2.resize(heat, (width, height), interpolation=cv2.INTER_CUBIC))
    faded = cv2.transform(picture, _FADE)
    showing = cv2.multiply(faded, cv2.applyColorMap(levels, _SHOWING), scale=1 / 255)
    return np.asarray(cv2.add(showing, cv2.applyColorMap(levels, _TINT)), np.uint8)


def _levels(heat: ArrayLike) -> NDArray[np.uint8]:
    return np.asarray(255 * np.clip(heat, 0, 1), np.uint8)
