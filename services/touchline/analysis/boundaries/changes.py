"""How each thumbnail differs from its neighbours, in terms that ignore what it shows.

A cut is a change that motion does not explain. A dissolve is a run of pictures that are blends
of their neighbours, with a dip in contrast.
"""

import cv2
import numpy as np

from touchline.analysis.arrays import Floats, Indices
from touchline.analysis.strip import Strip, shrunk
from touchline.media.pictures import Pictures

_REACHES = (1, 2, 4, 7)  # how many thumbnails to either side a picture is compared across
_NOISE = 0.5  # grey levels; keeps ratios and logarithms calm on still pictures


def measure_changes(strip: Strip) -> Floats:
    """One row of measurements for each thumbnail."""
    small = shrunk(strip.pictures, 2)
    coarse = shrunk(small, 2).reshape(len(strip), -1).astype(np.float32)
    tones = np.sqrt(strip.palettes)
    contrast = np.log(np.array([_contrast(*p) for p in zip(strip.pictures, small, strict=True)]))
    previous = _shifted(len(strip), -1)
    columns = [
        np.log(np.diff(strip.times, prepend=strip.times[0] - 0.04).clip(0.01, 0.25)),
        *_unexplained_by_motion(small).T,
        np.log(np.abs(coarse - coarse[previous]).mean(axis=1) + _NOISE),
        np.log(np.linalg.norm(tones - tones[previous], axis=1) + 0.02),
        *(contrast - contrast[previous]).T,
    ]
    for reach in _REACHES:
        before, after = _shifted(len(strip), -reach), _shifted(len(strip), reach)
        elapsed = np.maximum(strip.times[after] - strip.times[before], 1e-6)
        share = ((strip.times - strip.times[before]) / elapsed).astype(np.float32)[:, None]
        across = coarse[after] - coarse[before]
        off_blend = coarse - coarse[before] - share * across
        distance = _mean_square(across) + 4 * _NOISE
        columns += [
            np.log(distance) / 2,
            np.log(_mean_square(off_blend) / distance + 0.02),
            np.log(np.linalg.norm(tones[after] - tones[before], axis=1) + 0.02),
            *(contrast - (contrast[before] + contrast[after]) / 2).T,
        ]
    return np.stack(columns, axis=1, dtype=np.float32)


def _shifted(count: int, by: int) -> Indices:
    return (np.arange(count) + by).clip(0, count - 1)


def _mean_square(rows: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", rows, rows) / rows.shape[1], np.float32)


def _contrast(picture: Pictures, small: Pictures) -> tuple[float, float, float]:
    """Vertical detail at two scales, which a pan does not blur, and the spread of colours."""
    fine = cv2.norm(picture[1:], picture[:-1], cv2.NORM_L2) / picture.size**0.5
    broad = cv2.norm(small[2:], small[:-2], cv2.NORM_L2) / small.size**0.5
    return fine + _NOISE, broad + _NOISE, float(cv2.meanStdDev(small)[1].sum()) / 3 + _NOISE


def _unexplained_by_motion(pictures: Pictures) -> Floats:
    """What is left of each step after optical flow has moved the last picture onto this one."""
    count, height, width, _ = pictures.shape
    greys = cv2.cvtColor(pictures.reshape(-1, width, 3), cv2.COLOR_RGB2GRAY).reshape(
        count, -1, width
    )
    grid = np.dstack(np.meshgrid(np.arange(width), np.arange(height))).astype(np.float32)
    tracker = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
    tracker.setFinestScale(0)
    tracker.setPatchStride(6)
    tracker.setGradientDescentIterations(8)

    moved, speeds = pictures.copy(), np.zeros(count, np.float32)
    for index in range(1, count):
        flow = tracker.calc(greys[index], greys[index - 1], None)  # type: ignore[call-overload]
        speeds[index] = cv2.norm(flow, cv2.NORM_L1) / flow.size
        moved[index] = cv2.remap(
            pictures[index - 1], grid + flow, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
        )

    residue = (shrunk(pictures, 2).astype(np.float32) - shrunk(moved, 2)).reshape(count, -1)
    sizes = np.sort(np.abs(residue).reshape(count, -1, 3) @ np.full(3, 1 / 3, np.float32), axis=1)
    quartiles = sizes[:, [sizes.shape[1] // 4, sizes.shape[1] // 2, sizes.shape[1] * 9 // 10]]
    # In a dissolve every step leaves the same residue; after motion it is noise.
    energy = _mean_square(residue) + _NOISE
    persistence = [
        np.einsum("ij,ij->i", residue, residue[earlier])
        / (residue.shape[1] * np.sqrt(energy * energy[earlier]))
        for earlier in (_shifted(count, -1), _shifted(count, -2))
    ]
    return np.column_stack(
        [np.log(quartiles + _NOISE), np.log(energy) / 2, np.log(speeds + 0.05), *persistence]
    ).astype(np.float32)
