import math
from fractions import Fraction

import numpy as np
import pytest

from tests.media.clips import Recipe, make_clip, number_in
from touchline.embedding.features import frame_features
from touchline.media.probe import probe
from touchline.work import ThreadExecutor, ignore_progress


class NumberReader:
    def warm_up(self):
        pass

    def embed(self, pictures):
        return np.array([[number_in(picture)] for picture in pictures], np.float32)


@pytest.mark.parametrize(
    "recipe",
    [
        Recipe(frames=820),
        Recipe(frames=100, rate=Fraction(30000, 1001), suffix="ts", clock_start=7),
        Recipe(frames=101, sparse_from=30),
        Recipe(frames=5, rate=Fraction(1)),
        Recipe(frames=1),
    ],
)
def test_each_row_is_of_the_frame_on_screen_at_its_half_second(recipe, tmp_path):
    clip = make_clip(tmp_path / f"clip.{recipe.suffix}", recipe)
    rows = frame_features(clip, "dinov2", NumberReader(), ThreadExecutor(1), ignore_progress)
    ticks = np.arange(math.ceil(2 * probe(clip).duration)) / 2
    assert rows[:, 0].tolist() == [recipe.numbers_between(0, t + 1e-3)[-1] for t in ticks]
