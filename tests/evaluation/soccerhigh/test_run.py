import json
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from tests.evaluation.soccerhigh.layouts import (
    GAME,
    LABELS,
    OTHER,
    halves_json,
    held,
    layout,
    video_ini,
)
from tests.media.clips import Recipe, make_clip
from tests.shorthand import shots
from touchline.errors import FailedPreconditionError, InvalidArgumentError, NotFoundError
from touchline.evaluation.soccerhigh.clocks import trim_shown
from touchline.evaluation.soccerhigh.dataset import Inputs, files_needed, read_split
from touchline.evaluation.soccerhigh.games import Half, Trim, frames_between
from touchline.evaluation.soccerhigh.run import (
    Trial,
    evaluate_predictions,
    evaluate_style,
    training_examples,
)
from touchline.media.probe import probe
from touchline.summarization.style import Offer, Part
from touchline.summarization.styles.rules import RuleStyle
from touchline.timeline import Segment, Timeline
from touchline.work import ignore_progress

TRUTH = [Segment(50, 60, 0), Segment(20, 25, 1)]


class CloseUps:
    """A style that keeps every close-up."""

    encoder = ""

    def offers(self, parts):
        return [
            Offer(shot.start, shot.end, number, 1)
            for number, part in enumerate(parts)
            for shot in part.timeline.shots
            if shot.camera == "close_up"
        ]

    def least_worth(self, best):
        return 0


class Marked(CloseUps):
    """A style that keeps the frames whose first feature is set."""

    encoder = "made elsewhere"

    def propose(self, features, part):
        return [Segment(n / 2, (n + 1) / 2, part, 1) for n in np.flatnonzero(features[:, 0])]

    def offers(self, parts):
        marks = (s for n, part in enumerate(parts) for s in self.propose(part.features, n))
        return [Offer(mark.start, mark.end, mark.part, 1) for mark in marks]


@pytest.fixture(scope="module")
def videos(tmp_path_factory):
    """By length: the made-up halves last 150 s, and 100 s when trimmed."""
    folder = tmp_path_factory.mktemp("halves")
    recipes = {s: Recipe("mkv", s, Fraction(1), sound_codec=None) for s in (100, 120, 150)}
    return {s: make_clip(folder / f"{s}.mkv", r).path.read_bytes() for s, r in recipes.items()}


def watch(source):
    """The close-ups are the editor's choice."""
    seconds, first_half = probe(source).duration, "/1_" in source.name
    scripts = {150: ("W20 |C5 |W125", "W50 |C10 |W90"), 100: ("W10 |C5 |W85", "W20 |C10 |W70")}
    return Part(Timeline(seconds, 25, tuple(shots(scripts[seconds][first_half]))))


def unwatched(source):
    raise AssertionError(f"{source.name} was watched")


def evaluated(folder, style, watch=watch, **trial):
    return evaluate_style(folder, Trial(**trial), style, watch, ignore_progress)


def features(seconds, first, last):
    rows = np.zeros((2 * seconds, 4), np.float32)
    rows[2 * first : 2 * last] = 1
    return rows


def test_untrimmed_videos_are_scored_as_they_are(videos):
    result = evaluated(layout({f"*/{n}_HQ.mkv": videos[150] for n in (1, 2)}), CloseUps())
    assert (result.inputs, set(result.metrics.values())) == ("video", {1})
    assert "taken to be untrimmed" in result.notes[0]


@pytest.mark.parametrize(
    ("offsets", "said"),
    [({"*/video.ini": video_ini()}, "SoccerNet's own"), ({"halves.json": halves_json()}, "leaks")],
)
def test_trimmed_videos_are_noticed_whatever_their_names(videos, offsets, said):
    folder = layout({"*/1_HQ.mkv": videos[100], "*/2_720p.mkv": videos[150], **offsets})
    result = evaluated(folder, CloseUps())
    assert set(result.metrics.values()) == {1}
    assert "1 of 2 halves were trimmed" in result.notes[0]
    assert said in result.notes[1]
    [example] = training_examples(folder, "val", Inputs.VIDEO, watch)
    assert example.kept == [Segment(20, 30, 0), TRUTH[1]]


def test_every_video_is_checked_before_any_is_watched(videos):
    files = {"*/1_HQ.mkv": videos[150], "*/2_HQ.mkv": videos[150], "*/video.ini": video_ini()}
    folder = layout(files | {f"{OTHER}/1_HQ.mkv": videos[120]}, games=(GAME, OTHER))
    with pytest.raises(FailedPreconditionError, match=r"West/1_HQ\.mkv lasts 2:00"):
        evaluated(folder, CloseUps(), unwatched)
    del folder[f"{OTHER}/2_HQ.mkv"]
    with pytest.raises(NotFoundError, match=r"West/2_HQ\.mkv"):
        evaluated(folder, CloseUps(), unwatched, inputs=Inputs.VIDEO)


@pytest.mark.parametrize(
    ("name", "seconds", "sign"),
    [
        ("1_HQ.mkv", 2500, "the summary runs to 43:20"),
        ("1_HQ.mkv", 2700.2, "just 45 minutes"),
        ("1_224p.mkv", 2880, "is named as"),
        ("1_ResNET_TF2.npy", 2880, "is named as"),
    ],
)
def test_a_trimmed_recording_with_no_offset_is_refused(name, seconds, sign):
    half = Half(1, (frames_between(2590, 2600),))
    with pytest.raises(FailedPreconditionError, match=rf"looks trimmed.*{sign}.*video\.ini"):
        trim_shown(half, f"{GAME}/{name}", seconds)
    assert trim_shown(half, f"{GAME}/{name}", 3400) is None
    trim = Trim(200, 200 + seconds)
    assert trim_shown(replace(half, trim=trim), f"{GAME}/{name}", seconds) == trim


def test_features_are_the_default_for_a_style_that_only_files_can_feed():
    files = {"*/1_x.npy": features(100, 20, 30), "*/2_x.npy": features(150, 20, 25)}
    folder = layout(LABELS | files)
    result = evaluated(folder, Marked(), unwatched)
    assert (result.inputs, set(result.metrics.values())) == ("features", {1})
    assert evaluated(folder, Marked(), unwatched, length=5).metrics["recall"] == 10 / 30
    [example] = training_examples(folder, "val", Inputs.FEATURES, unwatched)
    assert [len(part.features) for part in example.parts] == [200, 300]
    assert example.kept == [Segment(20, 30, 0), TRUTH[1]]


@pytest.mark.parametrize(
    ("style", "inputs"),
    [(CloseUps(), Inputs.FEATURES), (Marked(), Inputs.CAMERAS), (Marked(), Inputs.VIDEO)],
)
def test_a_style_is_refused_inputs_that_it_cannot_read(style, inputs):
    with pytest.raises(InvalidArgumentError, match=f"cannot work from {inputs}"):
        evaluated(layout(LABELS), style, unwatched, inputs=inputs)


@pytest.mark.parametrize("inputs", [Inputs.CAMERAS, Inputs.EVENTS_AND_CAMERAS])
def test_a_label_run_says_what_it_saw_and_saves_what_it_scored(inputs):
    folder = layout(LABELS)
    result = evaluated(folder, RuleStyle(), unwatched, inputs=inputs, length=30)
    assert result.inputs == inputs
    assert result.metrics["recall"] > 0
    assert "not like for like" in result.notes[0]
    saved = evaluate_predictions(folder, Trial(), held("saved", result.predictions))
    assert saved.metrics == result.metrics

    uploaded = {path: folder[path] for path in files_needed(folder, "val", inputs)}
    assert evaluated(uploaded, RuleStyle(), inputs=inputs, length=30) == result
    other_truth = evaluated(layout(LABELS, truth=([], [])), RuleStyle(), inputs=inputs, length=30)
    assert other_truth.predictions == result.predictions
    assert training_examples(folder, "val", inputs, unwatched)[0].kept == TRUTH


def test_asking_for_fully_cut_games_needs_some():
    with pytest.raises(FailedPreconditionError, match="marks every cut"):
        evaluated(layout(LABELS), RuleStyle(), fully_cut=True)


def test_every_goal_is_in_a_three_minute_reel_of_every_validation_game(soccerhigh):
    result = evaluated(soccerhigh, RuleStyle(), inputs=Inputs.EVENTS_AND_CAMERAS, length=180)
    reels, goals, missed = json.loads(result.predictions), 0, []
    for game in read_split(soccerhigh, "validation"):
        reel = reels[game.name]
        assert sum(shot["end"] - shot["start"] for shot in reel) <= 180
        with soccerhigh[f"{game.name}/Labels-v2.json"].open() as stream:
            events = json.load(stream)["annotations"]
        for goal in (event for event in events if event["label"] == "Goal"):
            half = int(goal["gameTime"][0])
            time = game.halves[half - 1].trim.start + int(goal["position"]) / 1000
            goals += 1
            if not any(s["half"] == half and s["start"] <= time <= s["end"] for s in reel):
                missed.append((game.name, goal["gameTime"]))
    assert goals > 100
    assert missed == []
