import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from touchline.alignment.published import align_as_published, knn_shots
from touchline.timeline import Span


def shots_of_features(count, length, seed=0):
    """Each shot drifts about a direction of its own."""
    rng = np.random.default_rng(seed)
    drift = 0.1 * rng.normal(size=(count, length, 64)).cumsum(axis=1)
    rows = (rng.normal(size=(count, 1, 64)) + drift).reshape(-1, 64)
    return (rows / np.linalg.norm(rows, axis=1, keepdims=True)).astype(np.float16)


def test_shots_are_placed_in_the_parts_that_they_came_from():
    first, second = shots_of_features(6, 20), shots_of_features(6, 20, seed=1)
    middle = shots_of_features(1, 8, seed=2)
    reel = np.concatenate([second[42:50], first[5:13], first[103:111], middle, second[80:88]])
    found = align_as_published(reel, [first, second, middle])
    expected = [(1, 21, 25), (0, 2.5, 6.5), (0, 51.5, 55.5), (2, 0, 4), (1, 40, 44)]
    places = np.array([(p.part, p.start, p.end) for p in found.placements])
    assert (np.abs(places - expected) <= [0, 1.5, 1.5]).all()  # its boundaries are rough
    assert found.placements[-1].reel == Span(16, 20)


@given(st.integers(1, 10), st.integers(0, 99))
def test_the_window_is_the_one_that_equation_4_names(length, seed):
    reel, part = shots_of_features(1, length, seed), shots_of_features(4, 9, seed + 1)
    means = [part[j : j + length].mean(axis=0, dtype=float) for j in range(len(part) - length + 1)]
    best = np.linalg.norm(means - reel.mean(axis=0, dtype=float), axis=1).argmin()
    (found,) = align_as_published(reel, [part]).placements
    assert (found.start, found.duration) == (best / 2, length / 2)


@given(st.integers(1, 8), st.integers(1, 25))
def test_shots_tile_the_reel(count, length):
    shots = knn_shots(shots_of_features(count, length).astype(float))
    assert [row for shot in shots for row in shot] == list(range(count * length))


def test_a_shot_longer_than_every_part_is_unmatched():
    found = align_as_published(shots_of_features(1, 8), [shots_of_features(1, 3)])
    assert (found.placements, found.unmatched) == ((), (Span(0, 4),))
