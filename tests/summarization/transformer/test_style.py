import math
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.summarization.matches import timeline, timelines
from tests.summarization.transformer.authors import saved, state_dict
from touchline.errors import InvalidArgumentError
from touchline.summarization.brief import Brief
from touchline.summarization.highlights import choose_highlights
from touchline.summarization.style import Part
from touchline.summarization.styles.transformer.checkpoints import read_checkpoint
from touchline.summarization.styles.transformer.style import TransformerStyle

MATCH = timeline("W50 |C4 |C3 /M8* /W70 ~O5 |W60", {})
SURE, UNSURE = 0, -20


@cache
def fitted(bias=SURE, offsets=True):
    state = state_dict(offsets=offsets)
    state["head.cls.bias"] += bias
    return read_checkpoint(saved(state), "seeded.pth")


@cache
def style(bias=SURE, offsets=True):
    return TransformerStyle(fitted(bias, offsets))


def part(match, extra_rows=0, width=24):
    rows = math.ceil(2 * match.duration) + extra_rows
    return Part(match, np.random.default_rng(rows).normal(size=(rows, width)).astype(np.float16))


@settings(max_examples=40)
@given(timelines(), st.booleans(), st.integers(-2, 8))
def test_offers_are_cleanly_cut(match, offsets, extra_rows):
    for offer in style(offsets=offsets).offers([part(match, extra_rows)]):
        assert 0 <= offer.start < offer.end <= match.duration
        assert 0 <= offer.worth <= 1
        for cut in (offer.start, offer.end):
            assert cut * match.frame_rate == pytest.approx(round(cut * match.frame_rate))
            assert not any(t.padded(-1e-6).holds(cut) for t in (*match.wipes, *match.dissolves))
        assert not any(1e-6 < shot.overlap(offer) < 1 - 1e-6 for shot in match.shots)


def test_a_reel_of_no_set_length_holds_the_papers_proposals_and_no_more():
    parts = [part(timeline("W300", {})), part(timeline("W200", {}))]
    chosen = style(bias=-1.5)
    proposed = [s for n, p in enumerate(parts) for s in chosen.propose(p.features, n)]
    reel = choose_highlights(parts, Brief(), chosen).segments

    assert {segment.part for segment in reel} == {0, 1}
    assert sum(segment.duration for segment in reel) < 400
    for ones, others in ((proposed, reel), (reel, proposed)):
        for one in ones:
            covered = sum(one.overlap(o.padded(0.75)) for o in others if o.part == one.part)
            assert covered > 0.8 * one.duration


@pytest.mark.parametrize("offsets", [True, False])
def test_an_unsure_model_still_fills_a_length_or_gives_its_best_shot(offsets):
    unsure, parts = style(UNSURE, offsets), [part(MATCH)]
    assert unsure.propose(parts[0].features, 0) == []
    assert 87 < choose_highlights(parts, Brief(90), unsure).duration <= 90
    assert len(choose_highlights(parts, Brief(), unsure).segments) == 1


def test_reels_do_without_offsets_that_did_not_help_in_training():
    def sure_offers(style):
        return [(o.start, o.end) for o in style.offers([part(MATCH)]) if o.worth > 0.5]

    doubted = replace(fitted(), settings={**fitted().settings, "nms_helps": False})
    doubting, features = TransformerStyle(doubted), part(MATCH).features
    assert sure_offers(doubting) == sure_offers(style(offsets=False)) != sure_offers(style())
    assert doubting.propose(features, 0) == style().propose(features, 0)


def test_the_authors_decoder_is_used_only_when_asked_for():
    features = part(MATCH).features
    theirs = TransformerStyle(fitted(), reshaped_offsets=True)
    assert theirs.propose(features, 0) != style().propose(features, 0)


@pytest.mark.parametrize(
    ("wrong", "complaint"),
    [
        (part(MATCH, width=384), r"reads 24 numbers .* \(400, 384\)"),
        (part(MATCH, extra_rows=400), "part 2 cover 6:40 .* lasts 3:20"),
        (part(MATCH, extra_rows=-20), "part 2 cover 3:10 .* lasts 3:20"),
        (Part(MATCH), "no features for part 2"),
        (Part(MATCH, np.full((400, 24), np.nan)), "hold NaN"),
    ],
)
def test_features_that_do_not_fit_are_refused(wrong, complaint):
    with pytest.raises(InvalidArgumentError, match=complaint):
        style().offers([part(MATCH), wrong])


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ({"tensors": {}}, "projection.weight is missing"),
        ({"settings": {}}, "settings"),
        ({"settings": []}, "settings"),
        ({"settings": {"encoder": 7, "recipe": {}}}, "names no encoder"),
        ({"settings": {"encoder": "dinov2", "recipe": {"chunk_seconds": 0}}}, "settings"),
        ({"settings": {"encoder": "dinov2", "recipe": {"colour": "red"}}}, "settings"),
    ],
)
def test_a_damaged_style_is_refused(damage, complaint):
    with pytest.raises(InvalidArgumentError, match=f"style is damaged .*{complaint}"):
        TransformerStyle(replace(fitted(), **damage))
