import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch

from tests.summarization.matches import timeline
from touchline.errors import CancelledError, InvalidArgumentError
from touchline.summarization.style import Example, Part
from touchline.summarization.styles.files import decode_style, encode_style
from touchline.summarization.styles.transformer.lessons import split
from touchline.summarization.styles.transformer.recipe import Recipe
from touchline.summarization.styles.transformer.style import TransformerStyle
from touchline.summarization.styles.transformer.training import fit_transformer, loss, mix_up
from touchline.timeline import Segment
from touchline.work import ignore_progress

QUICK = Recipe(chunk_seconds=8, epochs=6, learning_rate=3e-4, batch_size=8)
ONE_EPOCH = replace(QUICK, epochs=1)


def match(seed, seconds=100, width=16):
    """Short vectors far from the origin, as an encoder's are. A kept shot's drift as it plays."""
    random = np.random.default_rng(seed)
    features = random.normal(size=(2 * seconds, width))
    starts = [start + int(random.integers(10)) for start in range(0, seconds - 15, 20)]
    for start in starts:
        features[2 * start : 2 * start + 8, :4] += 4
        features[2 * start : 2 * start + 8, 4:8] += np.linspace(-6, 6, 8)[:, None]
    part = Part(timeline(f"W{seconds}", {}), (0.2 + features / 100).astype(np.float16))
    return Example(f"match {seed}", [part], [Segment(start, start + 4) for start in starts])


def fit(examples, recipe=ONE_EPOCH, validation=(), progress=ignore_progress):
    return fit_transformer(examples, validation, "dinov2", recipe, progress)


@pytest.mark.parametrize("ablation", [{}, {"offsets": False, "mixup": False, "epochs": 2}])
def test_it_learns_what_an_editor_keeps(ablation):
    fitted = fit([match(0), match(1), match(2)], replace(QUICK, **ablation))
    style, unseen = TransformerStyle(decode_style(encode_style(fitted), "house")), match(9)
    found = style.propose(unseen.parts[0].features, 0)

    shared = sum(shot.overlap(kept) for shot in found for kept in unseen.kept)
    assert 2 * shared / sum(shot.duration for shot in (*found, *unseen.kept)) > 0.85
    assert fitted.scores["f1"] > 0.85
    assert not fitted.settings["nms_helps"]  # ten shots are too few to learn offsets from
    assert (fitted.model, style.encoder) == ("transformer", "dinov2")


def test_a_seed_decides_the_weights_and_leaves_torchs_generator_alone():
    before = torch.get_rng_state()
    one, again, other = (fit([match(0, 20)], replace(ONE_EPOCH, seed=n)) for n in (1, 1, 2))
    TransformerStyle(one)
    assert torch.equal(before, torch.get_rng_state())
    assert all(np.array_equal(one.tensors[key], again.tensors[key]) for key in one.tensors)
    assert not np.array_equal(one.tensors["logit.weight"], other.tensors["logit.weight"])
    assert one.scores == {}  # its only shot could not be spared


def test_the_epoch_that_validation_likes_best_is_kept():
    taught = match(0, 40)
    contrary = replace(taught, kept=[Segment(15, 19)])
    first, best = (fit([taught], replace(QUICK, epochs=n), [contrary]) for n in (1, 3))
    assert best.settings["best_epoch"] == 1
    assert all(np.array_equal(first.tensors[key], best.tensors[key]) for key in first.tensors)


def test_progress_rises_with_each_batch_and_can_cancel():
    shares = []

    def watch(stage, done):
        shares.append(done)
        if len(shares) == 4:
            raise CancelledError("Stopped.")

    with pytest.raises(CancelledError):
        fit([match(0)], replace(ONE_EPOCH, batch_size=1), [match(1)], watch)
    assert shares == pytest.approx([0, 1 / 13, 2 / 13, 3 / 13])


@pytest.mark.parametrize(("matches", "frames_out"), [(1, 48), (2, 200), (10, 400)])
def test_some_is_held_out_and_nothing_is_copied(matches, frames_out):
    examples = [match(seed) for seed in range(matches)]
    taught, held_out = split(examples, [], chunk_frames=16)
    assert sum(len(lesson.features) for lesson in held_out) == frames_out
    assert sum(len(lesson.features) for lesson in taught) == 200 * matches - frames_out
    assert all(any(lesson.kept.any() for lesson in side) for side in (taught, held_out))
    assert not any(np.shares_memory(a.features, b.features) for a in taught for b in held_out)
    assert any(np.shares_memory(taught[0].features, e.parts[0].features) for e in examples)


def test_the_loss_counts_offsets_only_on_kept_frames():
    outputs = torch.tensor([[0.0, 1.5, 5.0], [0.0, 99.0, 99.0]])
    targets = torch.tensor([[1.0, 1.0, 2.0], [0.0, -1.0, -1.0]])
    assert loss(outputs, targets).item() == pytest.approx(np.log(2) + 0.05 * (0.125 + 2.5) / 2)
    assert loss(outputs[1:], targets[1:]).item() == pytest.approx(np.log(2))


def test_mixup_blends_targets_as_it_does_their_features():
    inputs = torch.arange(8.0).reshape(8, 1, 1)
    mixed, targets = mix_up(inputs, 3 * inputs - 1, np.random.default_rng(3))
    assert not torch.allclose(mixed, inputs)
    assert torch.allclose(targets, 3 * mixed - 1)


@pytest.mark.parametrize(
    ("examples", "complaint"),
    [
        ([], "no matches"),
        ([replace(match(0), kept=[])], "keep nothing"),
        ([match(0), match(1, width=9)], "16 wide for part 1 of match 0 and 9 wide for part 1 of"),
        ([replace(match(0), parts=[Part(timeline("W9", {}))])], "no features for part 1 of match"),
        (
            [replace(match(0), parts=[Part(timeline("W15", {}), np.full((30, 4), np.nan))])],
            "check the features for NaN",
        ),
    ],
)
def test_matches_that_cannot_teach_are_refused(examples, complaint):
    with pytest.raises(InvalidArgumentError, match=complaint):
        fit(examples)


@pytest.mark.parametrize(
    "wrong",
    [
        {"chunk_seconds": 0},
        {"chunk_seconds": 7.5},
        {"epochs": -1},
        {"batch_size": 10**6},
        {"seed": -1},
        {"learning_rate": 0},
        {"learning_rate": float("nan")},
    ],
)
def test_a_recipe_names_the_value_that_is_wrong(wrong):
    with pytest.raises(InvalidArgumentError, match=f"is {next(iter(wrong.values()))}; give"):
        Recipe(**wrong)


def test_a_recipe_needs_neither_numpy_nor_torch():
    check = f"import sys, {Recipe.__module__}; assert not {{'numpy', 'torch'}} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
