"""Shots written as a director might: `shots("W30 |C3 /M6* ~W5* /W20")`.

Each has a way in (| cut, ~ dissolve, / wipe), a camera, its seconds, and * if it is a replay.
"""

import re

from touchline.timeline import Camera, Shot, Transition

_WAYS_IN = {
    "": Transition.START,
    "|": Transition.CUT,
    "~": Transition.DISSOLVE,
    "/": Transition.WIPE,
}
_CAMERAS = {camera.name[0]: camera for camera in Camera}


def shots(script):
    result, start = [], 0.0
    for way_in, camera, seconds, replay in re.findall(r"([|~/]?)([A-Z])([\d.]+)(\*?)", script):
        end = round(start + float(seconds), 6)
        result.append(Shot(start, end, _CAMERAS[camera], bool(replay), _WAYS_IN[way_in]))
        start = end
    return result
