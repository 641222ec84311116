import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.footage import TEST_DATA
from touchline.evaluation.soccerlens.baselines import blob
from touchline.evaluation.soccerlens.cues import FRAMES, TIERS, Cue
from touchline.evaluation.soccerlens.dataset import read_clips
from touchline.evaluation.soccerlens.maps import write_maps
from touchline.evaluation.soccerlens.run import evaluate_maps
from touchline.evaluation.soccerlens.scoring import MEASURES, Gaze, Truth
from touchline.media.source import FileSource
from touchline.storage.local_folder import local_folder


def score(cues, *maps):
    return Truth(cues, *maps[0].shape[1:]).score(Gaze(np.stack(maps)))


def plainly(cues, maps):
    """The protocol, in sets of cells."""
    _, rows, columns = maps.shape
    means = [frame.mean(dtype=float) for frame in maps]
    chosen = {t for t, mean in enumerate(means) if max(means) > 0 and mean >= max(means) / 2}
    figures = []
    for tier in range(len(TIERS)):
        masks = {}
        for cue in (cue for cue in cues if cue.tier <= tier):
            masks.setdefault(cue.frame, set()).update(
                (row, column)
                for row in range(round(cue.top * rows), min(round(cue.bottom * rows), rows))
                for column in range(
                    round(cue.left * columns), min(round(cue.right * columns), columns)
                )
            )
        spatial = []
        for frame, mask in masks.items():
            heat = {cell: float(value) for cell, value in np.ndenumerate(maps[frame])}
            total, peak = sum(heat.values()), max(heat, key=heat.get)
            salient = {cell for cell in heat if heat[cell] >= heat[peak] / 2}
            energy = sum(heat[cell] for cell in mask) / total if total > 0 else 0
            spatial.append((energy, peak in mask, len(salient & mask) / len(salient | mask)))
        t_iou = len(chosen & {*masks}) / len(chosen | {*masks}) if masks else math.nan
        figures += [*(np.mean(spatial, axis=0) if masks else [math.nan] * 3), t_iou]
    return [100 * figure for figure in figures]


@st.composite
def a_cue(draw):
    edges = st.lists(st.sampled_from([0, 0.25, 0.5, 1]) | st.floats(0, 1.2), min_size=2, max_size=2)
    (left, right), (top, bottom) = sorted(draw(edges)), sorted(draw(edges))
    frame = draw(st.sampled_from([0, 1, 15, FRAMES - 1]))
    return Cue(frame, draw(st.integers(0, 2)), left, top, right, bottom)


@st.composite
def some_maps(draw):
    """Of few levels, so that ties and empty frames are common."""
    random = np.random.default_rng(draw(st.integers(0, 999)))
    shape = FRAMES, draw(st.integers(1, 7)), draw(st.integers(1, 7))
    levels = random.integers(draw(st.integers(1, 5)), size=shape)
    dtype = draw(st.sampled_from(["f2", "f4", ">f8", "u1", "i8", "?"]))
    return (levels * random.integers(3, size=(FRAMES, 1, 1))).astype(dtype)


some_cues = st.lists(a_cue(), max_size=6)


@given(some_cues, some_maps())
def test_the_scorer_agrees_with_a_plain_transcription(cues, maps):
    others = maps[::-1, ::-1]
    expected = [plainly(cues, maps), plainly(cues, others)]
    np.testing.assert_allclose(score(cues, maps, others), expected, atol=1e-3)


@given(some_cues, some_maps(), st.sampled_from([2.0**-30, 2.0**60]))
def test_the_scale_of_maps_does_not_matter(cues, maps, scale):
    np.testing.assert_allclose(score(cues, maps.astype("f4") * scale), score(cues, maps), atol=1e-3)


def test_a_box_that_rounds_away_still_counts():
    whole, thin = Cue(0, 0, 0, 0, 1, 1), Cue(1, 0, 0.5, 0.5, 0.51, 0.9)
    assert score([whole, thin], np.ones((FRAMES, 14, 14)))[0, :3].tolist() == [50, 50, 50]


@pytest.fixture(scope="module")
def soccerlens():
    if not (path := TEST_DATA / "benchmarks" / "soccerlens").is_dir():
        pytest.skip("no SoccerLens: set TOUCHLINE_TEST_DATA to the folder that holds benchmarks/")
    return local_folder(path), json.loads((path / "golden/blind_maps_scores.json").read_text())


def test_the_blind_maps_score_as_in_the_authors_code(soccerlens, tmp_path):
    folder, golden = soccerlens
    path = tmp_path / "blob.npz"
    write_maps({clip.id: blob(14, 14) for clip in read_clips(folder)}, path)
    report = evaluate_maps(folder, FileSource(path, path.name))

    ours = [report.metrics, *(group.metrics for group in report.baselines)]
    for metrics, name in zip(ours, ("blob14", "blob14", "flat14"), strict=True):
        scores = golden["maps"][name]["scores"]
        expected = {f"{tier}/{m}": scores[tier][m] for tier in TIERS for m in MEASURES}
        assert metrics == pytest.approx(expected, abs=1e-4)
    assert len(report.classes) == 13
    assert sum(group.clips for group in report.classes) == 200
    assert all(low < report.metrics[name] < high for name, (low, high) in report.intervals.items())


def test_each_clip_scores_as_in_the_authors_code(soccerlens):
    folder, golden = soccerlens
    for clip in read_clips(folder):
        expected = np.ravel([golden["blob14_per_clip"][clip.id][tier] for tier in TIERS])
        np.testing.assert_allclose(score(clip.cues, blob(14, 14))[0], expected, atol=1e-3)
