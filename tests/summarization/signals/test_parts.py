"""The pieces, the noise and the choice of passages, each on its own."""

from dataclasses import replace
from itertools import pairwise, product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.summarization.matches import timeline, timelines
from tests.summarization.signals.house import made_up_match
from touchline.summarization.styles.signals.features import Signals, feature_count
from touchline.summarization.styles.signals.lessons import CONDITIONS
from touchline.summarization.styles.signals.noise import Conditions, Told, degraded
from touchline.summarization.styles.signals.passages import break_even, offers_from
from touchline.summarization.styles.signals.pieces import Pieces
from touchline.timeline import Kind, Span


def test_footage_that_is_kept_twice_counts_once():
    pieces = Pieces.of(timeline("W4", {}))
    shares = pieces.shares_in([Span(1, 2.5), Span(0.5, 2), Span(1, 1.2)])
    assert shares.tolist() == pytest.approx([0.5, 1, 0.5, 0])


@settings(max_examples=40)
@given(timelines(), st.sampled_from(list(CONDITIONS)), st.integers(0, 99))
def test_a_degraded_timeline_is_still_one_that_can_be_described(match, conditions, seed):
    worse = degraded(match, conditions, Random(seed))
    assert (worse.shots[0].start, worse.shots[-1].end) == (0, match.duration)
    assert all(a.start < a.end == b.start for a, b in pairwise(worse.shots))
    features = Signals([worse]).at(0, Pieces.of(worse).middles)
    assert features.shape[1] == feature_count()
    assert np.abs(features).max() <= 2


def test_a_poorer_feed_names_fewer_events():
    match = made_up_match(0)
    match = replace(match, events=(replace(match.events[0], label=Kind.GOAL), *match.events[1:]))

    def named(told):
        return {event.label for event in degraded(match, Conditions(told), Random(0)).events}

    assert named(Told.EVERYTHING) == {Kind.INCIDENT, Kind.GOAL, Kind.SHOT_ON_TARGET}
    assert named(Told.REPORT) == {Kind.INCIDENT, Kind.GOAL}
    assert named(Told.NOTHING) == {Kind.INCIDENT}


@given(st.lists(st.floats(0.2, 1), min_size=1, max_size=6))
def test_the_break_even_chance_is_half_the_best_expected_f1(chances):
    chances = np.array(chances)
    choices = map(np.array, product([0, 1], repeat=len(chances)))
    best = max(2 * (chances @ kept) / (kept.sum() + chances.sum()) for kept in choices)
    assert break_even(chances, np.ones(len(chances))) == pytest.approx(best / 2)


def test_a_passage_rides_over_a_dip_and_a_blip_makes_none():
    match = timeline("W60", {})
    odds = np.full(60, 0.01)
    odds[10:20], odds[14], odds[40] = 2, 0.5, 1.5
    offers = offers_from(odds, Pieces.of(match), match, 0)
    assert {(o.start, o.end) for o in offers if o.worth >= 0.4} == {(10, 20)}
    assert not any(offer.holds(40) for offer in offers)
