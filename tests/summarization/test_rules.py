"""What the default style makes of events that have names."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.summarization.matches import reel_of, timeline, timelines
from touchline.summarization.cutting import Cutter
from touchline.summarization.story import Story
from touchline.summarization.style import Part
from touchline.summarization.styles.rules import RuleStyle
from touchline.timeline import Event, Kind, Period, Span


def told(*events, script="W2000"):
    """Each event is a time, a kind and a score."""
    made = (Event(time, kind, score, Span(time, time).padded(8)) for time, kind, score in events)
    return replace(timeline(script, {}), events=tuple(made))


def kinds(reel):
    return [segment.label for segment in reel.segments]


def test_kind_and_emphasis_both_count():
    match = told(
        (100, Kind.SHOT_OFF_TARGET, 0),
        (200, Kind.SHOT_ON_TARGET, 0),
        (300, Kind.SHOT_OFF_TARGET, 0.9),
        (400, Kind.OFFSIDE, 0.6),
        (500, Kind.RED_CARD, 0),
    )
    ranked = sorted(reel_of([match], 600).segments, key=lambda segment: -segment.score)
    assert [round(segment.middle, -2) for segment in ranked] == [500, 300, 200, 100, 400]


@pytest.mark.parametrize("kind", Kind)
def test_a_weight_can_bring_in_any_kind(kind):
    match = told((100, Kind.GOAL, 0), (200, kind, 0))
    assert kinds(reel_of([match], weights={kind: 50})) == [Kind.GOAL, kind]


def test_routine_events_do_not_pad_a_reel():
    routine = (Kind.THROW_IN, Kind.GOAL_KICK, Kind.BALL_OUT, Kind.KICK_OFF, Kind.FOUL)
    match = told((50, Kind.GOAL, 0), *((100 * n, kind, 0) for n, kind in enumerate(routine, 1)))
    assert kinds(reel_of([match], 600)) == [Kind.GOAL]


def test_only_the_kick_off_that_opens_a_period_is_shown():
    match = told((60, Kind.KICK_OFF, 0), (300, Kind.GOAL, 0), (360, Kind.KICK_OFF, 0))
    match = replace(match, periods=(Period(60, 2000, number=1, kick_off=60),))
    assert kinds(reel_of([match])) == [Kind.KICK_OFF, Kind.GOAL]


def test_a_reaction_that_a_full_feed_cannot_explain_counts_for_little():
    events = (100, Kind.INCIDENT, 0.8), (200, Kind.GOAL, 0)
    assert kinds(reel_of([told(*events)])) == [Kind.INCIDENT, Kind.GOAL]
    assert kinds(reel_of([told(*events, (300, Kind.THROW_IN, 0))])) == [Kind.GOAL]


@given(st.sampled_from([Kind.FOUL, Kind.SHOT]), st.floats(0, 1))
def test_a_name_from_the_pictures_never_demotes_an_incident(kind, score):
    def worth(label):
        return max(offer.worth for offer in RuleStyle().offers([Part(told((100, label, score)))]))

    assert worth(kind) >= worth(Kind.INCIDENT) - 1e-9


def test_a_much_replayed_foul_is_shown_unless_a_full_feed_says_that_nothing_came_of_it():
    events = (100, Kind.FOUL, 0.9), (200, Kind.GOAL, 0)
    assert kinds(reel_of([told(*events)])) == [Kind.FOUL, Kind.GOAL]
    assert kinds(reel_of([told(*events, (300, Kind.THROW_IN, 0))])) == [Kind.GOAL]


def test_a_set_piece_starts_as_it_is_taken():
    match = told((100, Kind.CORNER, 0), (200, Kind.SHOT_ON_TARGET, 0), (300, Kind.GOAL, 0))
    corner, *_ = reel_of([match], 600).segments
    assert 94 <= corner.start <= 98
    assert corner.end >= 108
    story = Story(match.events[0], match, Cutter(match))
    assert story.essentials() == Span(98, 108)


def test_a_goal_timed_in_its_celebration_still_shows_the_play():
    match = told((64, Kind.GOAL, 0), script="W60 |C2 |C8 |W60")
    (goal,) = reel_of([match], 16).segments
    assert goal.start < 59
    assert goal.holds(64)


def test_nothing_is_offered_from_a_gap_in_the_recording():
    assert not reel_of([told((70, Kind.SHOT_ON_TARGET, 0), script="W60 |G30 |W60")]).segments


@given(timelines(), st.floats(0, 0.999), st.sampled_from(Kind))
def test_the_essentials_hold_the_moment_wherever_it_falls(match, place, kind):
    event = Event(place * match.duration, kind, 0, Span(0, 0))
    essentials = Story(event, match, Cutter(match)).essentials()
    assert essentials.holds(event.time)
    assert essentials.duration < 25
    for time in (essentials.start, essentials.end):
        assert not any(t.padded(-1e-6).holds(time) for t in (*match.wipes, *match.dissolves))
