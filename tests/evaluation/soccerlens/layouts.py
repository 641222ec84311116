"""A tiny benchmark in the authors' layout, and a classifier that needs no weights."""

import json
from fractions import Fraction

import numpy as np

from tests.media.clips import Recipe, make_clip
from touchline.classification.classifier import Attribution, Certainty, Verdict
from touchline.classification.labels import LABELS

MATCH = "2016-10-01 - 19-30 Home 2 - 0 Away"
GOAL, CORNER = (f"some_league_2016-2017/{MATCH}/{name}.mp4" for name in ("1_00_20", "2_01_05"))
PENALTY = f"{GOAL}#penalty"
CLIPS = {GOAL: "goal", CORNER: "corner", PENALTY: "penalty"}
STARTS = {GOAL: 5, CORNER: 50}
"""Seconds into each one's half."""
RATE = 2

# Primary cues fill the top left quarter in seconds 10 to 19. The others add a quarter each.
_BOXES = {
    "small label": (range(10, 20), (0, 0, 0.5, 0.5)),
    "large label": (range(10, 20), (0, 0, 1, 0.5)),
    "visual cue": (range(10, 25), (0, 0.5, 0.5, 0.5)),
}


def write_benchmark(top, videos=True):
    """Three clips over two videos. Returns `top`."""
    write_annotations(top)
    for video, start in STARTS.items() if videos else ():
        write_video(top / video, 30, start)
    return top


def write_annotations(top):
    entries, images, boxes = [], [], []
    for clip, label in CLIPS.items():
        video, _, variant = clip.partition("#")
        entries.append(
            {"video": video, "caption": label} | ({"variant": variant} if variant else {})
        )
        width, height = (1280, 720) if clip == CORNER else (1, 1)
        size = {"width": width, "height": height}
        images += [
            {"id": f"{clip}_{n}", "video_id": clip, "second": n, **size} for n in range(9, 25)
        ]
        boxes.append({"image_id": f"{clip}_9", "bbox": [0, 0, 0, 0], "no_roi": True})
        boxes += [
            {
                "image_id": f"{clip}_{n}",
                "label": kind,
                "bbox": [x * width, y * height, w * width, h * height],
            }
            for kind, (seconds, (x, y, w, h)) in _BOXES.items()
            for n in seconds
        ]
    top.mkdir(parents=True, exist_ok=True)
    (top / "selected_videos_for_annotations.json").write_text(json.dumps(entries))
    (top / "annotations-coco.json").write_text(json.dumps({"images": images, "annotations": boxes}))
    return top


def write_video(path, seconds, start=0):
    """Its frames show their numbers in the half, which they are `start` seconds into."""
    path.parent.mkdir(parents=True, exist_ok=True)
    frames, first = seconds * RATE, start * RATE
    recipe = Recipe(path.suffix[1:], frames, Fraction(RATE), first_number=first, sound_codec=None)
    make_clip(path, recipe)


def primary_maps(side=14):
    """Just the primary cues."""
    maps = np.zeros((30, side, side), np.float32)
    maps[10:20, : side // 2, : side // 2] = 1
    return maps


class GoalSayer:
    """Takes every clip for a goal, looks at the primary cues, and keeps what it was asked."""

    def __init__(self, labels=LABELS, goal="goal"):
        self.labels, self.asked = tuple(labels), []
        self._verdict = Verdict({goal: 1.0} | {n: 0.0 for n in labels if n != goal}, Certainty.SURE)

    def classify(self, clips):
        return [self._verdict for _ in clips]

    def explain(self, clip, label, method):
        self.asked.append((clip, label, method))
        maps = primary_maps()
        label = label or self._verdict.label
        return self._verdict, Attribution(label, method, maps, maps.max(axis=(1, 2)))
