from dataclasses import replace

import pytest

from tests.interchange.halves import exact, half, typed
from touchline.errors import InvalidArgumentError
from touchline.interchange.lineup import line_up
from touchline.timeline import KickOff, Period

INCIDENTS = [100 + 110 * index + 7 * (index % 5) for index in range(24)]
SHOTS = exact(*((time, "shot") for time in INCIDENTS))
THROWS = [(40 * index, "throw_in") for index in range(70)]


def clip(score, teams=()):
    """Half a minute, from 70:00."""
    video = half(duration=30, goals={}, opening=score, teams=teams)
    return replace(video, periods=(Period(0, 30, 2, -1500),))


@pytest.mark.parametrize(
    ("video", "feed", "message"),
    [
        (
            half(goals={}),
            typed("20',goal"),
            r"goal at 20' \(row 2\), but the scoreboard stays at 0-0",
        ),
        (half(goals={600: 0}), typed("70',goal"), "shows a goal at 11'"),
        (half(goals={600: 0}), typed("9',goal", "10',goal", "11',goal"), "stays at 0-0"),
        (half(goals={600: 0}), exact(*THROWS), "shows a goal at 11'"),
        (
            clip((2, 1)),
            typed("20',goal,Lyon"),
            r"shows 2-1 at 71', and the feed has 1 goal by then",
        ),
        (clip((0, 0)), typed("20',goal", "70:10,foul"), "shows 0-0"),
        (clip((1, 1)), exact((5, "goal", "home"), (500, "goal", "home")), "shows 1-1"),
        (
            clip((0, 0), ("ENG", "FRA")),
            typed("70:05,foul,Lazio", "70:10,shot,Roma"),
            "Lazio and Roma, and the scoreboard's are ENG and FRA",
        ),
        (half(INCIDENTS), exact(*((9 * n * n, "shot") for n in range(1, 17))), "of its 16 goals"),
    ],
)
def test_another_matchs_feed_is_refused(video, feed, message):
    with pytest.raises(InvalidArgumentError, match=f"does not fit this video: .*{message}"):
        line_up([video], feed)


@pytest.mark.parametrize(
    ("video", "feed"),
    [
        (half(goals={600: 0, 1200: 1, 1800: 1}), typed("10',goal")),
        (half(goals={600: 0}, teams=("ING", "ALE")), typed("10',goal,England", "5',foul,Germany")),
        (clip((2, 1)), typed("70:10,goal")),
        (clip((2, 1)), typed("70:10,foul")),
        (clip((0, 0), ("FCB", "BVB")), typed("70:05,foul,Bayern", "70:10,shot,Dortmund")),
        (half(), exact(*((400 * n, "goal") for n in range(1, 7)))),
        (half(INCIDENTS, goals={2800: 0}), replace(SHOTS, events=SHOTS.events * 3)),
    ],
    ids=["some", "foreign", "late", "no goals", "odd codes", "one camera", "misread board"],
)
def test_the_right_feed_is_not(video, feed):
    (result,) = line_up([video], feed)
    assert {event.kind for event in feed.events} <= {event.label for event in result.events}


def test_a_wrong_kick_off_is_told_from_a_wrong_match():
    with pytest.raises(InvalidArgumentError, match=r"kick-off about [34]\d s earlier in period 1"):
        line_up([half(INCIDENTS)], SHOTS, [KickOff(1, 0, 40)])
    (result,) = line_up([half(INCIDENTS)], SHOTS, [KickOff(1, 0, 9)])
    assert "earlier in period 1" in result.warnings[0]
