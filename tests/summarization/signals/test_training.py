from dataclasses import replace

import pytest

from tests.summarization.matches import reel_of
from tests.summarization.signals.house import bench_watcher
from touchline.errors import CancelledError, InvalidArgumentError
from touchline.summarization.styles.catalog import read_style
from touchline.summarization.styles.files import encode_style
from touchline.summarization.styles.signals.training import fit_signals
from touchline.timeline import Segment
from touchline.work import ignore_progress


def share_in_common(fitted, example):
    style = read_style(encode_style(fitted), "house")
    reel = reel_of([part.timeline for part in example.parts], style=style)
    both = sum(ours.overlap(theirs) for ours in reel.segments for theirs in example.kept)
    return 2 * both / (reel.duration + sum(segment.duration for segment in example.kept))


def test_a_house_style_learns_its_editors_habit():
    fitted = fit_signals([bench_watcher(seed) for seed in range(3)], ignore_progress)
    assert fitted.scores.keys() == {"f1", "precision", "recall"}
    assert min(fitted.scores.values()) > 0.8
    assert share_in_common(fitted, bench_watcher(10)) > 0.8


def test_one_match_gives_a_style_and_no_scores_and_the_same_one_again():
    fitted, again = (fit_signals([bench_watcher(0)], ignore_progress, seed=3) for _ in range(2))
    assert not fitted.scores
    assert share_in_common(fitted, bench_watcher(10)) > 0.7
    assert all((fitted.tensors[name] == again.tensors[name]).all() for name in fitted.tensors)


def test_scores_come_from_matches_that_were_held_out():
    """Each editor keeps play that nothing marks, which can be remembered and not foreseen."""
    examples = [bench_watcher(seed) for seed in range(2)]
    examples = [
        replace(example, kept=[Segment(play.start + 4 + 10 * n, play.start + 10 + 10 * n)])
        for n, example in enumerate(examples)
        for play in [example.parts[0].timeline.shots[8 + 20 * n]]
    ]
    assert fit_signals(examples, ignore_progress).scores["f1"] < 0.2


@pytest.mark.parametrize("kept", [[], [Segment(1e5, 1e5 + 5)], [Segment(0, 5, part=3)]])
def test_reels_that_hold_nothing_are_refused(kept):
    with pytest.raises(InvalidArgumentError, match="nothing to learn from"):
        fit_signals([replace(bench_watcher(0), kept=kept)], ignore_progress)


def test_fitting_can_be_stopped():
    def cancel(stage, done):
        if done > 0:
            raise CancelledError(stage)

    with pytest.raises(CancelledError, match="Fitting"):
        fit_signals([bench_watcher(0)], cancel)
