from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.summarization.matches import reel_of, timeline, timelines
from touchline.errors import InvalidArgumentError
from touchline.summarization.styles.catalog import BUILT_IN, built_in_style

MATCH = timeline(
    "W60 |C3 /M6* /W60 |C4 |O3 |C5 /W8* ~M6* ~C4* /W60 |C3 |W30", {0: 0.6, 3: 0.95, 10: 0.3}
)
GOAL = MATCH.events[1]


def held(reel):
    return [e.score for e in MATCH.events if any(s.holds(e.time) for s in reel.segments)]


def test_the_best_incidents_come_first_when_time_is_short():
    assert held(reel_of([MATCH], 12)) == [0.95]
    assert held(reel_of([MATCH], 35)) == [0.6, 0.95]
    assert held(reel_of([MATCH], 300)) == [0.6, 0.95, 0.3]


def test_with_no_length_the_minor_incidents_are_left_out():
    assert held(reel_of([MATCH], None)) == [0.6, 0.95]


def test_an_incident_is_build_up_reaction_and_its_best_replay():
    live, replay = reel_of([MATCH], 18).segments
    assert live.start <= GOAL.time - 4
    assert live.end >= GOAL.action.end + 1.5
    assert live.reason == "two replays and a roar"
    assert (replay.start, replay.end) == pytest.approx((149.12, 154.88))
    assert replay.reason == "replay of the incident at 2:05"


def test_a_very_short_reel_is_the_moment_itself():
    (segment,) = reel_of([MATCH], 4).segments
    assert segment.holds(GOAL.time)
    assert segment.duration == pytest.approx(4)


def test_a_replay_that_runs_into_the_next_incident_does_not_name_it():
    match = timeline("W60 |C9 |C9 /M6* /W6 |C3 |W30", {0: 0.9, 4: 0.6})
    joined = next(s for s in reel_of([match], 300).segments if s.holds(87))
    assert joined.start < 80
    assert joined.reason == "two replays and a roar"


def test_warnings_name_their_part():
    damaged = replace(MATCH, warnings=("It breaks off.",))
    assert reel_of([damaged], 20).warnings == ("It breaks off.",)
    assert reel_of([MATCH, damaged], 20).warnings == ("Part 2 of 2: It breaks off.",)


def test_parts_are_ranked_together_and_kept_in_order():
    quiet = timeline("W60 |C3 |W30", {0: 0.3})
    assert {s.part for s in reel_of([quiet, MATCH], 15).segments} == {1}
    assert reel_of([quiet, MATCH], 300).segments[0].part == 0


@pytest.mark.parametrize("length", [0, 0.5, -1, float("nan"), float("inf")])
def test_a_length_that_is_no_length_is_refused(length):
    with pytest.raises(InvalidArgumentError, match="1 second or more"):
        reel_of([MATCH], length)


@pytest.mark.parametrize("style", BUILT_IN)
@given(st.lists(timelines(), min_size=1, max_size=2), st.none() | st.floats(1, 200))
def test_every_reel_is_cleanly_cut(style, parts, length):
    reel = reel_of(parts, length, built_in_style(style))
    assert bool(reel.segments) != bool(reel.note)
    assert length is None or reel.duration <= length + 1e-6
    assert all((a.part, a.end) < (b.part, b.start) for a, b in pairwise(reel.segments))
    for segment in reel.segments:
        part = parts[segment.part]
        assert 0 <= segment.start < segment.end <= part.duration
        assert segment.reason
        for time in (segment.start, segment.end):
            assert time * 25 == pytest.approx(round(time * 25), abs=1e-3)
            assert not any(t.padded(-1e-6).holds(time) for t in (*part.wipes, *part.dissolves))
        fragments = [shot.overlap(segment) for shot in part.shots]
        assert all(seconds > 0.95 for seconds in fragments if seconds > 1e-6)
