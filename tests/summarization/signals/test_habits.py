from dataclasses import replace

import numpy as np
from hypothesis import given

from tests.summarization.matches import timeline, timelines
from touchline.summarization.style import Example, Part
from touchline.summarization.styles.signals.habits import (
    fit_habits,
    guess_habits,
    habits_of,
    manner_of,
)
from touchline.timeline import Period, Segment


def match(replay, times=30):
    return [timeline(" |".join([f"W180 |C4 {replay}"] * times), {})]


def fitted():
    """The director who replays at length works with the editor who keeps more."""
    manners = np.array([[manner_of(match(replay))] for replay in ("~C3*", "/M9*") * 10])
    return fit_habits(manners, np.ones(1), np.array([(100, 0), (250, 0)] * 10))[None]


def test_the_directors_manner_tells_the_editors_habits():
    brief, lengthy = (guess_habits(fitted(), match(replay)) for replay in ("~C3*", "/M9*"))
    assert brief[0] < -0.5 < 0.5 < lengthy[0]
    assert brief[1] == lengthy[1] == 0


def test_a_clip_says_nothing_of_habits():
    assert not guess_habits(fitted(), match("/M9*", times=2)).any()


def test_habits_are_read_from_the_reel():
    played = replace(match("~C3*")[0], periods=(Period(60, 2000, number=1, kick_off=60),))
    assert habits_of(Example("", [Part(played)], [Segment(58, 64)])) == (6, 0.5)
    assert habits_of(Example("", [Part(played)], [Segment(90, 99)])) == (9, 0)


@given(timelines())
def test_any_match_has_a_manner(any_match):
    manner = manner_of([any_match])
    assert manner.shape == manner_of([]).shape
    assert np.isfinite(manner).all()
