import json
import math
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.evaluation.soccerhigh.layouts import GAME, OTHER, halves_json, held, layout
from touchline.errors import InvalidArgumentError
from touchline.evaluation.soccerhigh.games import Game, Half, frames_between
from touchline.evaluation.soccerhigh.predictions import Prediction, prediction_of
from touchline.evaluation.soccerhigh.report import score
from touchline.evaluation.soccerhigh.run import Trial, evaluate_predictions
from touchline.timeline import Segment

FRAMES = 60


def shot(start, end, score=1, half=1):
    return {"half": half, "start": start, "end": end, "score": score}


def scored(predictions, folder=None, **trial):
    return evaluate_predictions(folder or layout(), Trial(**trial), held("p.json", predictions))


def test_the_golden_scores_are_reproduced(soccerhigh):
    with soccerhigh["golden/rule_scores_validation.json"].open() as stream:
        golden = json.load(stream)
    file = soccerhigh["golden/rule_predictions_validation.json"]
    result = evaluate_predictions(soccerhigh, Trial(), file)

    assert result.metrics == pytest.approx(golden, abs=1e-6)
    assert [group.games for group in result.groups] == [9, 16, 26, 19]
    assert mean(game.metrics["f1_at_t"] for game in result.games) == pytest.approx(0.3941, abs=1e-6)
    for group in (result, *result.groups):
        assert all(
            low < group.metrics[name] < high for name, (low, high) in group.intervals.items()
        )
    assert evaluate_predictions(soccerhigh, Trial(), held("again", result.predictions)) == result
    assert evaluate_predictions(soccerhigh, Trial(fully_cut=True), file).metrics == (
        result.groups[-1].metrics
    )


def by_the_protocol(matches):
    """The protocol's words, with sets of frames."""

    def frames(one):
        return range(math.floor(2 * one.start), math.floor(2 * one.end) + 1)

    def covered(shots):
        return {(one.half, n) for one in shots for n in frames(one) if 0 <= n < FRAMES}

    def ratios(predicted, true):
        hit = len(predicted & true)
        precision, recall = hit / max(len(predicted), 1), hit / max(len(true), 1)
        return precision, recall, 2 * precision * recall / (precision + recall) if hit else 0

    all_predicted, all_true, at_t = set(), set(), []
    for number, (truth, predicted) in enumerate(matches):
        all_predicted |= {(number, frame) for frame in covered(predicted)}
        all_true |= {(number, frame) for frame in covered(truth)}
        halves = [one for half in (1, 2) for one in predicted if one.half == half]
        ranking = sorted(halves, key=lambda one: one.score, reverse=True)
        accepted = []
        for one in ranking:
            if sum(len(frames(s)) for s in [*accepted, one]) <= sum(len(frames(s)) for s in truth):
                accepted.append(one)
        at_t.append(ratios(covered(ranking[: len(accepted)]), covered(truth)))
    return [*ratios(all_predicted, all_true), *map(mean, zip(*at_t, strict=True))]


def shots_from(earliest):
    def build(half, start, length, worth):
        return Prediction(half, start / 10, (start + length) / 10, worth)

    parts = st.integers(1, 2), st.integers(earliest, 330), st.integers(0, 120), st.integers(-1, 2)
    return st.lists(st.builds(build, *parts), max_size=8)


@given(st.lists(st.tuples(shots_from(0), shots_from(-50)), min_size=1, max_size=3))
def test_the_scorer_agrees_with_a_plain_reading_of_the_protocol(matches):
    def half(number, truth):
        own = (frames_between(one.start, one.end) for one in truth if one.half == number)
        return Half(number, tuple(own), FRAMES)

    games = [Game(str(n), (half(1, truth), half(2, truth))) for n, (truth, _) in enumerate(matches)]
    predictions = {str(n): predicted for n, (_, predicted) in enumerate(matches)}
    assert list(score(games, predictions).values()) == pytest.approx(by_the_protocol(matches))


def test_at_t_keeps_the_top_of_the_ranking_and_not_what_fitted():
    metrics = scored({GAME: [shot(50, 99.5, 0.9), shot(20, 24.5, 0.5, half=2)]}).metrics
    assert (metrics["precision_at_t"], metrics["recall_at_t"]) == (20 / 100, 20 / 30)


def test_predictions_are_clipped_where_a_halfs_length_is_known():
    predictions = {GAME: [shot(-10, 999.5)]}
    unclipped = scored(predictions)
    assert unclipped.metrics["precision"] == 20 / 2000
    assert "clipped" in unclipped.notes[0]
    assert (
        scored(predictions, layout({"halves.json": halves_json()})).metrics["precision"] == 20 / 300
    )


def test_a_game_left_out_counts_as_missed_and_is_named():
    perfect = [shot(50, 59.5), shot(20, 24.5, half=2)]
    result = scored({GAME: perfect}, layout(games=(GAME, OTHER)))
    assert (result.metrics["recall"], result.metrics["f1_at_t"]) == (0.5, 0.5)
    assert result.intervals["recall"] == (0, 1)
    assert [(g.name, g.metrics["f1"]) for g in result.groups] == [
        ("made_up", 1),
        ("other_league", 0),
    ]
    assert OTHER in result.notes[0]


@given(st.integers(0, 10_000), st.integers(1, 100), st.integers(0, 1000))
def test_a_segment_of_whole_frames_is_scored_as_just_those(first, count, shift):
    _, start, end, _ = prediction_of(Segment(first / 2, (first + count) / 2), shift)
    assert frames_between(start, end) == (first + 2 * shift, first + count + 2 * shift)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is not JSON"),
        (b"\x80\x81", "is not JSON"),
        pytest.param("[" * 100_000, "is not JSON", id="deep"),
        ([], "not an object of games"),
        ({"North v South": []}, "names North v South, which is not in this split"),
        (f'{{"{GAME}": [], "{GAME}": []}}', "South twice"),
        ({GAME: None}, "no list for made_up"),
        ({GAME: [shot(1, 2), [1, 2]]}, "entry 2 of made_up.* is not an object"),
        ({GAME: [shot(1, 2, math.nan)]}, "entry 1 .* no finite, unquoted number as its score"),
        ({GAME: [shot(1, 10**400)]}, "as its end"),
        ({GAME: [shot("1:40", 2)]}, "as its start"),
        ({GAME: [shot(1, 2, half=True)]}, "as its half"),
        ({GAME: [shot(1, 2, half=0)]}, "is in half 0,"),
        ({GAME: [shot(9, 2)]}, "ends at 2, before it starts at 9"),
        ({GAME: [shot(100_500, 104_500)]}, "cannot be in seconds"),
    ],
)
def test_bad_predictions_are_refused_by_name(content, message):
    with pytest.raises(InvalidArgumentError, match=message):
        scored(content)


def test_an_oversized_file_is_refused():
    with pytest.raises(InvalidArgumentError, match="limit is 64"):
        scored(bytes(65 << 20))
