"""The focused method, with published weights on real footage."""

import numpy as np
import pytest

from touchline.classification.catalog import load_classifier
from touchline.classification.classifier import Clip, Method
from touchline.classification.clips import read_clip
from touchline.media.source import FileSource
from touchline.settings import Settings


@pytest.fixture(scope="module")
def default():
    return load_classifier("default", [], siglip2_folder=Settings.from_environment().encoder_folder)


def pictures(footage, name, frames):
    return read_clip(FileSource(footage / name, name), frames).pictures


def test_the_weights_find_a_foul_spliced_into_open_play(default, footage):
    spliced = pictures(footage, "open_play/boca_river.mp4", 4)
    spliced[2] = pictures(footage, "event_clips/foul/f1.mp4", 1)[0]
    _, found = default.explain(Clip(spliced, (0, 1, 2, 3)), "foul with no card", Method.FOCUSED)
    assert (found.frame_weights > 0.5).tolist() == [False, False, True, False]


def test_the_maps_ignore_the_patch_where_attention_is_parked(default, footage):
    clip = Clip(pictures(footage, "event_clips/foul/f3.mp4", 2), (0, 1))
    attended = default.evidence(clip, None).attended.flatten(1).numpy(force=True)
    assert (attended.max(1) > 10 * np.median(attended, 1)).all()
    _, found = default.explain(clip, None, Method.FOCUSED)
    for heat, parked in zip(found.maps, attended.argmax(1), strict=True):
        assert heat.flat[parked] < heat.max() / 2
