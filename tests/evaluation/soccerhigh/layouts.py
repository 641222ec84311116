"""Small made-up data sets in the official layout, held in memory."""

import io
import json
from dataclasses import dataclass

import numpy as np

GAME = "made_up/2020-2021/2020-10-10 - 20-00 North 1 - 0 South"
OTHER = "other_league/2020-2021/2020-10-11 - 18-00 East 0 - 0 West"

WIDE, CLOSE = "Main camera center", "Close-up player or field referee"


@dataclass(frozen=True)
class Held:
    name: str
    content: bytes

    def open(self):
        return io.BytesIO(self.content)


def held(name, content):
    if isinstance(content, np.ndarray):
        np.save(stream := io.BytesIO(), content)
        content = stream.getvalue()
    elif not isinstance(content, str | bytes):
        content = json.dumps(content)
    return Held(name, content.encode() if isinstance(content, str) else content)


def layout(files=(), truth=([(50, 59.5)], [(20, 24.5)]), games=(GAME,)):
    """Every game gets the same truth, and each of `files` that starts with `*/`."""
    contents = {"validation.txt": "\n".join(games)}
    own = {f"*/{half}_intervals.srt": srt(spans) for half, spans in enumerate(truth, 1)}
    for path, content in (own | dict(files)).items():
        contents |= {path.replace("*", game): content for game in games}
    return {path: held(path, content) for path, content in contents.items()}


def srt(spans):
    def stamp(time):
        return f"{int(time // 3600):02}:{int(time // 60 % 60):02}:{time % 60:06.3f}".replace(
            ".", ","
        )

    blocks = (
        f"{number}\r\n{stamp(start)} --> {stamp(end)}\r\nSegment {number}\r\n\r\n"
        for number, (start, end) in enumerate(spans, 1)
    )
    return "\ufeff" + "".join(blocks)


def video_ini(starts=(30, 10), duration=100):
    return "".join(
        f"[{half}_HQ.mkv]\nstart_time_second = {start}\nduration_second = {duration}\n\n"
        for half, start in enumerate(starts, 1)
    )


def halves_json(starts=(30, 10), trimmed=100, whole=150, fully_cut=False, games=(GAME,)):
    halves = {
        str(half): {"frames_2fps": 2 * whole, "trimmed_seconds": trimmed, "kickoff_s": start}
        for half, start in enumerate(starts, 1)
    }
    return {game: {"fully_cut": fully_cut, **halves} for game in games}


def annotation(seconds, label, half=1, **fields):
    time = f"{half} - {int(seconds // 60):02}:{int(seconds % 60):02}"
    return {"gameTime": time, "position": str(round(seconds * 1000)), "label": label, **fields}


def ending(seconds, label=WIDE, change="abrupt", replay="real-time", half=1):
    return annotation(seconds, label, half, change_type=change, replay=replay)


GOAL_AND_REPLAYS = [
    ending(30),
    ending(40, CLOSE, "logo"),
    ending(46, "Main behind the goal", "smooth", "replay"),
    ending(52, "Main camera left", "logo", "other"),
    ending(100),
]

LABELS = {
    "*/video.ini": video_ini(),
    "*/Labels-cameras.json": {"annotations": GOAL_AND_REPLAYS},
    "*/Labels-v2.json": {"annotations": [annotation(27, "Goal", team="home")]},
}
