import subprocess
import sys
from dataclasses import replace
from importlib.resources import files
from itertools import pairwise

import numpy as np
import pytest

from tests.summarization.matches import reel_of, timeline
from tests.summarization.signals.house import made_up_match
from touchline.errors import InvalidArgumentError
from touchline.summarization.style import Part
from touchline.summarization.styles import signals
from touchline.summarization.styles.catalog import LEAGUE, built_in_style
from touchline.summarization.styles.files import decode_style
from touchline.summarization.styles.signals.style import SignalStyle
from touchline.timeline import Camera, Kind

SHIPPED = decode_style((files(signals) / "league.safetensors").read_bytes(), LEAGUE)
MATCH = made_up_match(0)


def league_reel(parts, length=None):
    return reel_of(parts, length, built_in_style(LEAGUE))


def test_league_prefers_shots_to_other_stoppages():
    reel = league_reel([MATCH], 40)
    shown = [e.label for e in MATCH.events if any(s.holds(e.time) for s in reel.segments)]
    assert len(shown) >= 3
    assert set(shown) == {Kind.SHOT_ON_TARGET}


def test_league_finds_a_goal_by_the_directors_reaction_alone():
    match = timeline("W90 |C3 |W80 |C4 |C6 |O4 |C5 /W7* ~M6* ~M5* /C4 |W90 |C3 |W60", {2: 0.85})
    best = max(league_reel([match]).segments, key=lambda segment: segment.score)
    assert best.holds(match.events[0].time)


@pytest.mark.parametrize("length", [None, 20, 60, 300])
def test_a_reel_does_not_flicker(length):
    segments = league_reel([MATCH], length).segments
    assert min(segment.duration for segment in segments) >= 2
    assert all(b.start - a.end > 1.5 for a, b in pairwise(segments))


def test_what_a_replay_repeats_is_not_an_input():
    unlinked = replace(MATCH, replays=tuple(replace(r, action=None) for r in MATCH.replays))
    style = built_in_style(LEAGUE)
    assert style.offers([Part(unlinked)]) == style.offers([Part(MATCH)])


def test_a_gap_in_the_recording_is_never_shown():
    match = timeline("W60 |G2 |W3 |C4 /M6* /W60", {2: 0.9})
    [gap] = [shot for shot in match.shots if shot.camera == Camera.GRAPHIC]
    assert not any(segment.overlap(gap) for segment in league_reel([match], 100).segments)


def test_a_reel_needs_no_torch():
    script = """
import sys
from tests.summarization.signals.test_style import MATCH, league_reel
assert league_reel([MATCH]).segments and "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def with_tensor(name, change):
    return replace(SHIPPED, tensors={**SHIPPED.tensors, name: change(SHIPPED.tensors[name])})


@pytest.mark.parametrize(
    "damaged",
    [
        replace(SHIPPED, tensors={}),
        replace(SHIPPED, settings=[]),
        replace(SHIPPED, settings={**SHIPPED.settings, "threshold": "high"}),
        replace(SHIPPED, settings={**SHIPPED.settings, "threshold": float("nan")}),
        replace(SHIPPED, settings={**SHIPPED.settings, "features": 0}),
        with_tensor("0.weight", lambda weight: weight[:, 1:]),
        with_tensor("1.weight", lambda weight: weight[0]),
        with_tensor("habits", lambda weights: weights[:, :, 1:]),
        with_tensor("habits", lambda weights: weights[:0]),
        with_tensor("habits", lambda weights: weights * np.nan),
        with_tensor("1.bias", lambda bias: bias * np.nan),
        with_tensor("2.bias", lambda bias: bias.astype(np.int8)),
    ],
)
def test_a_damaged_style_is_refused(damaged):
    with pytest.raises(InvalidArgumentError, match="train it again"):
        SignalStyle(damaged)
