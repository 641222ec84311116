import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.footage import TEST_DATA
from tests.summarization.transformer.authors import proposals
from touchline.evaluation.soccerhigh.dataset import read_split
from touchline.evaluation.soccerhigh.predictions import prediction_of
from touchline.evaluation.soccerhigh.report import score
from touchline.storage.local_folder import local_folder
from touchline.summarization.styles.transformer.intervals import Heads, decode, true_offsets
from touchline.summarization.styles.transformer.lessons import Lesson, in_chunks
from touchline.timeline import Segment, Span


def perfect(kept, count, chunk_frames=120):
    """The targets that training sets, chunk by chunk, as if the network had met them."""
    chunks = in_chunks([Lesson(np.zeros((count, 1)), true_offsets(kept, count))], chunk_frames)
    sureness = np.random.default_rng(0).uniform(0.9, 0.99, count)
    scores = np.where(np.concatenate([chunk.kept for chunk in chunks]), sureness, 1e-4)
    return Heads(scores, np.concatenate([chunk.offsets for chunk in chunks]))


def spans(segments):
    return [Span(segment.start, segment.end) for segment in segments]


@pytest.fixture(scope="module")
def validation():
    if not (folder := TEST_DATA / "benchmarks/soccerhigh").is_dir():
        pytest.skip("no SoccerHigh: set TOUCHLINE_TEST_DATA to the folder that holds it")
    return read_split(local_folder(folder), "validation")


def perfect_scores(games, **decoding):
    predictions = {
        game.name: [
            prediction_of(segment)
            for part, half in enumerate(game.halves)
            for segment in decode(perfect(half.kept, half.frames), part, **decoding)
        ]
        for game in games
    }
    return score(games, predictions)


def test_perfect_outputs_score_1_on_the_validation_games(validation):
    assert len(validation) == 51
    assert set(perfect_scores(validation).values()) == {1.0}


def test_the_authors_reshape_costs_perfect_outputs_a_third(validation):
    assert perfect_scores(validation, reshaped=True)["f1"] == pytest.approx(0.68, abs=0.01)


@given(st.lists(st.tuples(st.integers(0, 150), st.integers(2, 300))), st.integers(2, 240))
def test_shots_survive_the_round_trip_across_any_chunk_borders(gaps_and_lengths, chunk_frames):
    kept, frame = [], 0
    for gap, length in gaps_and_lengths:
        kept.append(Span((frame + gap) / 2, (frame := frame + gap + length) / 2))
    assert spans(decode(perfect(kept[::-1], frame + 1, chunk_frames), 0)) == kept


@given(st.lists(st.tuples(st.integers(0, 58), st.integers(2, 30))))
def test_shots_that_overlap_or_outrun_the_video_still_decode_to_their_frames(shots):
    kept = [Span(first / 2, (first + length) / 2) for first, length in shots]
    found = decode(perfect(kept, 60), 0)
    for time in np.arange(100) / 2:
        assert any(s.holds(time) for s in found) == (time < 30 and any(s.holds(time) for s in kept))


@given(st.integers(0, 2**32 - 1), st.integers(1, 200))
def test_suppression_agrees_with_the_slow_way(seed, count):
    random = np.random.default_rng(seed)
    scores, offsets = random.random(count).round(1), random.normal(2, 4, (count, 2)).round(1)
    expected = [Segment(a / 2, (b + 1) / 2, 3, s) for a, b, s in proposals(scores, offsets)]
    assert decode(Heads(scores, offsets), 3) == expected


@pytest.mark.parametrize(("offsets", "nms"), [(None, True), (np.full((6, 2), 9.0), False)])
def test_without_offsets_or_nms_each_run_of_sure_frames_is_a_shot(offsets, nms):
    heads = Heads(np.array([0.9, 0.5, 0.6, 0.8, 0.1, 0.7]), offsets)
    expected = [Segment(0, 0.5, 0, 0.9), Segment(1, 2, 0, 0.8), Segment(2.5, 3, 0, 0.7)]
    assert decode(heads, 0, nms=nms) == expected


def test_a_frame_is_kept_if_its_picture_is_in_the_shot():
    offsets = true_offsets([Span(0.4, 1.6)], 5)
    assert offsets.tolist() == [[-1, -1], [0, 2], [1, 1], [2, 0], [-1, -1]]
