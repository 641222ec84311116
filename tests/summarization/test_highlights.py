from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.shorthand import shots
from touchline.errors import InvalidArgumentError
from touchline.summarization.highlights import choose_highlights
from touchline.timeline import Event, Replay, Span, Timeline, Transition


def timeline(script, scores, rate=25):
    """`scores` is by shot; each incident comes 3.5 s before its shot ends, or halfway through."""
    broadcast, events, replays = shots(script), [], []
    for index, shot in enumerate(broadcast):
        if index in scores:
            time = shot.end - min(3.5, shot.duration / 2)
            action = Span(max(shot.start, time - 8), shot.end)
            events.append(Event(time, "incident", scores[index], action, ("two replays", "a roar")))
        if shot.replay:
            replays.append(Replay(shot.start, shot.end, events[-1].action if events else None))

    def around(kind, seconds):
        return tuple(
            Span(s.start, s.start).padded(seconds) for s in broadcast if s.entered_by == kind
        )

    wipes, dissolves = around(Transition.WIPE, 0.48), around(Transition.DISSOLVE, 0.12)
    return Timeline(
        broadcast[-1].end, rate, tuple(broadcast), wipes, dissolves, (*replays,), (*events,)
    )


MATCH = timeline(
    "W60 |C3 /M6* /W60 |C4 |O3 |C5 /W8* ~M6* ~C4* /W60 |C3 |W30", {0: 0.6, 3: 0.95, 10: 0.3}
)
GOAL = MATCH.events[1]


def held(reel):
    return [e.score for e in MATCH.events if any(s.holds(e.time) for s in reel.segments)]


def test_the_best_incidents_come_first_when_time_is_short():
    assert held(choose_highlights([MATCH], 12)) == [0.95]
    assert held(choose_highlights([MATCH], 35)) == [0.6, 0.95]
    assert held(choose_highlights([MATCH], 300)) == [0.6, 0.95, 0.3]


def test_with_no_length_the_minor_incidents_are_left_out():
    assert held(choose_highlights([MATCH], None)) == [0.6, 0.95]


def test_an_incident_is_build_up_reaction_and_its_best_replay():
    live, replay = choose_highlights([MATCH], 18).segments
    assert live.start <= GOAL.time - 4
    assert live.end >= GOAL.action.end + 1.5
    assert live.reason == "two replays and a roar"
    assert (replay.start, replay.end) == pytest.approx((149.12, 154.88))
    assert replay.reason == "replay of the incident at 2:05"


def test_a_very_short_reel_is_the_moment_itself():
    (segment,) = choose_highlights([MATCH], 4).segments
    assert segment.holds(GOAL.time)
    assert segment.duration == pytest.approx(4)


def test_a_replay_that_runs_into_the_next_incident_does_not_name_it():
    match = timeline("W60 |C9 |C9 /M6* /W6 |C3 |W30", {0: 0.9, 4: 0.6})
    joined = next(s for s in choose_highlights([match], 300).segments if s.holds(87))
    assert joined.start < 80
    assert joined.reason == "two replays and a roar"


def test_warnings_name_their_part():
    damaged = replace(MATCH, warnings=("It breaks off.",))
    assert choose_highlights([damaged], 20).warnings == ("It breaks off.",)
    assert choose_highlights([MATCH, damaged], 20).warnings == ("Part 2 of 2: It breaks off.",)


def test_parts_are_ranked_together_and_kept_in_order():
    quiet = timeline("W60 |C3 |W30", {0: 0.3})
    assert {s.part for s in choose_highlights([quiet, MATCH], 15).segments} == {1}
    assert choose_highlights([quiet, MATCH], 300).segments[0].part == 0


@pytest.mark.parametrize("length", [0, 0.5, -1, float("nan"), float("inf")])
def test_a_length_that_is_no_length_is_refused(length):
    with pytest.raises(InvalidArgumentError, match="1 second or more"):
        choose_highlights([MATCH], length)


@st.composite
def timelines(draw):
    frames = st.one_of(st.integers(35, 100), st.integers(35, 1000))
    shot = st.tuples(st.sampled_from("|||~/"), st.sampled_from("WWMCOG"), frames, st.booleans())
    parts = draw(st.lists(shot, min_size=1, max_size=14))
    script = " ".join(f"{way}{cam}{n / 25}{'*' * again}" for way, cam, n, again in parts)[1:]
    live = [index for index, (*_, count, again) in enumerate(parts) if not again and count >= 50]
    return timeline(script, {i: draw(st.floats(0.2, 1)) for i in live if draw(st.booleans())})


@given(st.lists(timelines(), min_size=1, max_size=2), st.none() | st.floats(1, 200))
def test_every_reel_is_cleanly_cut(parts, length):
    reel = choose_highlights(parts, length)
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
