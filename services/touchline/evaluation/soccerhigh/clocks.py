"""Tells a trimmed recording of a half from an untrimmed one, on which the truth is timed."""

import re

from touchline.errors import FailedPreconditionError
from touchline.evaluation.soccerhigh.games import FRAME_RATE, Half, Trim
from touchline.evaluation.soccerhigh.offsets import TRUE_OFFSETS
from touchline.timeline import clock

_SLACK_SECONDS = 4  # lengths are rounded; no untrimmed half is within 10 s of its trimmed length
_USUAL_TRIM_SECONDS, _LONGEST_TRIM_SECONDS = 45 * 60, 55 * 60
_TRIMMED_NAME = re.compile(r"/[12](\.mkv|_\d+p\.\w+|_ResNET_\w+\.npy)$")


def trim_shown(half: Half, path: str, seconds: float) -> Trim | None:
    """The part of `half` that a recording of this length shows; None if it shows it all."""
    whole = half.frames / FRAME_RATE if half.frames else None
    if whole is not None and abs(seconds - whole) <= _SLACK_SECONDS:
        return None
    if half.trim and abs(seconds - half.trim.duration) <= _SLACK_SECONDS:
        return half.trim
    if half.trim:
        if whole is None and seconds >= half.trim.end - _SLACK_SECONDS:
            return None
        untrimmed = clock(whole) if whole else f"{clock(half.trim.end)} or more"
        raise FailedPreconditionError(
            f"{path} lasts {clock(seconds)}, but that half lasts {untrimmed} untrimmed and "
            f"{clock(half.trim.duration)} trimmed; replace it with a whole copy of either."
        )
    if sign := _sign_of_trimming(half, path, seconds):
        raise FailedPreconditionError(
            f"{path} looks trimmed ({sign}), and the truth is timed on untrimmed halves; add "
            f"SoccerNet's {TRUE_OFFSETS} to its folder, or use the untrimmed {half.number}_HQ file."
        )
    return None


def _sign_of_trimming(half: Half, path: str, seconds: float) -> str:
    last = max((span.end for span in half.kept), default=0)
    if last > seconds + _SLACK_SECONDS:
        return f"it lasts {clock(seconds)} and the summary runs to {clock(last)}"
    if abs(seconds - _USUAL_TRIM_SECONDS) <= _SLACK_SECONDS:
        return "it lasts just 45 minutes"
    if seconds <= _LONGEST_TRIM_SECONDS and _TRIMMED_NAME.search(path):
        return f"it lasts {clock(seconds)} and is named as SoccerNet's trimmed files are"
    return ""
