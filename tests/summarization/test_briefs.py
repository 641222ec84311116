"""What an editor can ask of a reel, whatever its style."""

from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.summarization.matches import reel_of, timeline, timelines
from touchline.errors import FailedPreconditionError, InvalidArgumentError
from touchline.summarization.brief import Mark, Minute
from touchline.timeline import Kind, MatchTime, Period, Span

PASSAGE = "|W100 |C4 |O3 /M6* ~M6* /W20 |C3 "
STORY = [
    (Kind.SHOT_ON_TARGET, "Northfield", "Number Nine", 0.95),
    (Kind.GOAL, "Río Sur", "Número Diez", 0.3),
    (Kind.YELLOW_CARD, "Northfield", "Number Four", 0.6),
    (Kind.GOAL, "Northfield", "Number Nine", 0.25),
]


def named_match():
    plain = timeline((PASSAGE * 4)[1:], {7 * n: score for n, (*_, score) in enumerate(STORY)})
    events = [
        replace(event, label=label, team=team, player=player)
        for event, (label, team, player, _) in zip(plain.events, STORY, strict=True)
    ]
    period = Period(0, plain.duration, number=1, kick_off=-40 * 60)
    return replace(plain, events=tuple(events), teams=("Northfield", "Río Sur"), periods=(period,))


MATCH = named_match()
SHOT, FIRST_GOAL, CARD, SECOND_GOAL = MATCH.events


def shown(reel):
    return [e for e in MATCH.events if any(segment.holds(e.time) for segment in reel.segments)]


@pytest.mark.parametrize("length", [8, 12, 22])
def test_the_goals_come_before_a_chance_that_more_was_made_of(length):
    reel = reel_of([MATCH], length)
    assert shown(reel) == [FIRST_GOAL, SECOND_GOAL]
    assert not reel.warnings


def test_a_goal_that_has_no_room_is_named():
    reel = reel_of([MATCH], 5)
    assert shown(reel) == [FIRST_GOAL]
    assert reel.warnings == ("The goal at 8:42 did not fit.",)


def test_a_segment_says_what_it_tells_and_when():
    live = next(s for s in reel_of([MATCH], 600).segments if s.holds(FIRST_GOAL.time))
    assert (live.label, live.player, live.minute) == (Kind.GOAL, "Número Diez", "44'")
    assert live.reason == "goal, Número Diez (Río Sur): two replays and a roar"
    assert reel_of([MATCH], 22).segments[-1].minute == "45+4'"


@pytest.mark.parametrize("team", ["Río Sur", "rio sur", "SUR", "away"])
def test_a_team_can_be_named_as_people_type_it(team):
    reel = reel_of([MATCH], 300, teams=(team,))
    assert shown(reel) == [FIRST_GOAL]
    assert {segment.team for segment in reel.segments} == {"Río Sur"}


def test_filters_narrow_each_other():
    assert shown(reel_of([MATCH], 300, players=("nine",))) == [SHOT, SECOND_GOAL]
    nothing = reel_of([MATCH], 300, players=("nine",), teams=("away",))
    assert not nothing.segments
    assert "filters" in nothing.note


@pytest.mark.parametrize(
    ("wish", "reason"),
    [
        ({"teams": ("Eastgate",)}, "names no team in this match; give one of: Northfield, Río Sur"),
        ({"players": ("number",)}, "more than one player .* Number Four, Number Nine"),
        ({"pins": (Mark(1, 5),)}, "in part 2, and the match has 1"),
        ({"pins": (Mark(0, 9000),)}, "give a time in the video"),
        ({"pins": (Mark(0, float("nan")),)}, "give a time in the video"),
        ({"excludes": (Mark(0, 20, 10),)}, "must end after it starts"),
        ({"pins": (Minute(MatchTime(2, 0)),)}, "Minute 46' is not in the video"),
        ({"pins": (Mark(0, 10, 50),)}, "pinned moments last 40.0 s, and the length is 30"),
        ({"pins": (Mark(0, 95),), "excludes": (Mark(0, 90, 99),)}, "both pinned and excluded"),
        ({"weights": {Kind.SHOT: -1}}, "from 0 to 100"),
    ],
)
def test_a_wish_that_cannot_be_met_says_why(wish, reason):
    with pytest.raises(InvalidArgumentError, match=reason):
        reel_of([MATCH], 30, **wish)


def test_names_and_minutes_need_something_that_gives_them():
    plain = timeline("W60 |C3 |W30", {0: 0.6})
    with pytest.raises(FailedPreconditionError, match="give an event feed"):
        reel_of([plain], teams=("home",))
    with pytest.raises(FailedPreconditionError, match="give the kick-offs"):
        reel_of([plain], pins=(Minute(MatchTime(1, 0)),))


def test_weights_reorder_kinds_and_zero_leaves_one_out():
    assert shown(reel_of([MATCH], 12, weights={Kind.GOAL: 0})) == [SHOT]
    assert shown(reel_of([MATCH], 12, weights={Kind.GOAL: 0, Kind.CARD: 50})) == [CARD]
    assert SHOT not in shown(reel_of([MATCH], 300, weights={Kind.SHOT: 0}))


@pytest.mark.parametrize("pin", [Mark(0, CARD.time + 1), Minute(MatchTime(1, 46 * 60))])
def test_a_pin_comes_before_the_goals_and_the_filters(pin):
    assert shown(reel_of([MATCH], 12, pins=(pin,), teams=("away",))) == [CARD]


def test_pinned_footage_is_in_exactly():
    first = reel_of([MATCH], 60, pins=(Mark(0, 20, 26.4), Mark(0, 50))).segments[:2]
    assert (first[0].start, first[0].end) == (20, 26.4)
    assert first[1].holds(50)


@pytest.mark.parametrize(
    "moment",
    [
        Mark(0, FIRST_GOAL.time - 2),
        Mark(0, FIRST_GOAL.time + 14),
        Mark(0, 230, 240),
        Minute(MatchTime(1, 43 * 60)),
    ],
    ids=["its action", "its replay", "a range", "its minute"],
)
def test_an_excluded_goal_goes_with_its_replays(moment):
    reel = reel_of([MATCH], 300, excludes=(moment,))
    assert shown(reel) == [SHOT, CARD, SECOND_GOAL]
    assert not any(segment.overlap(Span(200, 265)) for segment in reel.segments)
    assert not reel.warnings


@given(timelines(), st.floats(1, 200), st.data())
def test_excluded_footage_is_never_in_a_reel(match, length, data):
    start = data.draw(st.floats(0, match.duration, exclude_max=True))
    banned = Mark(0, start, start + data.draw(st.floats(0.1, 30)))
    reel = reel_of([match], length, excludes=(banned,))
    assert reel.duration <= length + 1e-6
    assert all(a.end <= b.start for a, b in pairwise(reel.segments))
    assert all(s.overlap(Span(banned.start, banned.end)) < 1e-3 for s in reel.segments)


@given(st.lists(timelines(), min_size=1, max_size=2), st.floats(0, 100))
def test_every_goal_is_in_a_reel_with_four_seconds_for_each(parts, spare):
    parts = [replace(p, events=tuple(replace(e, label=Kind.GOAL) for e in p.events)) for p in parts]
    goals = [(number, goal) for number, part in enumerate(parts) for goal in part.events]
    reel = reel_of(parts, max(1, 4 * len(goals) + spare))
    for number, goal in goals:
        assert any(s.part == number and s.holds(goal.time) for s in reel.segments)


def with_events(*events):
    return replace(MATCH, events=tuple(sorted(events, key=lambda event: event.time)))


def test_a_goal_that_is_weighted_out_is_not_shown_as_its_shot():
    shot = replace(FIRST_GOAL, label=Kind.SHOT_ON_TARGET, time=FIRST_GOAL.time - 1)
    reel = reel_of([with_events(shot, *MATCH.events)], 300, weights={Kind.GOAL: 0})
    assert shown(reel) == [SHOT, CARD]


def test_excluding_play_long_after_a_goal_keeps_the_goal():
    reel = reel_of([MATCH], 300, excludes=(Mark(0, FIRST_GOAL.time + 35),))
    assert FIRST_GOAL in shown(reel)


def test_excluding_what_leads_up_to_a_goal_keeps_the_goal():
    time = FIRST_GOAL.time - 7
    corner = replace(CARD, label=Kind.CORNER, time=time, action=Span(time - 8, time + 8))
    reel = reel_of([with_events(corner, FIRST_GOAL)], excludes=(Mark(0, time - 4),))
    assert shown(reel) == [FIRST_GOAL]


def test_an_excluded_minute_goes_from_both_videos_that_hold_it():
    halves = [
        replace(MATCH, periods=(Period(*span, number=1, kick_off=kick_off),))
        for span, kick_off in [((0, 240), 220), ((0, MATCH.duration), 50)]
    ]
    reel = reel_of(halves, 600, excludes=(Minute(MatchTime(1, 0)),))
    assert not any(s.part == 0 and s.holds(FIRST_GOAL.time) for s in reel.segments)
    assert not any(s.part == 1 and s.holds(SHOT.time) for s in reel.segments)


def test_pins_that_just_fit_are_not_joined():
    reel = reel_of([MATCH], 6, pins=(Mark(0, 2, 5), Mark(0, 6, 9)))
    assert [(s.start, s.end) for s in reel.segments] == [(2, 5), (6, 9)]


def test_pinned_incidents_are_shortened_to_fit():
    reel = reel_of([MATCH], 9, pins=(Mark(0, SHOT.time), Mark(0, CARD.time)))
    assert shown(reel) == [SHOT, CARD]


def test_a_pinned_goal_takes_no_second_share_of_the_room():
    reel = reel_of([MATCH], 10, pins=(Mark(0, FIRST_GOAL.time - 1, FIRST_GOAL.time + 1),))
    assert next(s for s in reel.segments if s.holds(SECOND_GOAL.time)).duration > 7


def test_a_pinned_incident_gives_up_excluded_footage_beside_it():
    banned = Span(CARD.time + 2, CARD.time + 3)
    reel = reel_of(
        [MATCH], pins=(Mark(0, CARD.time),), excludes=(Mark(0, banned.start, banned.end),)
    )
    assert CARD in shown(reel)
    assert not any(segment.overlap(banned) > 1e-3 for segment in reel.segments)


def test_a_player_is_found_however_the_feed_and_the_editor_spell_him():
    match = with_events(replace(SHOT, player="Ødegaard"), replace(FIRST_GOAL, player="ODEGAARD"))
    assert shown(reel_of([match], 300, players=("odegaard",))) == [SHOT, FIRST_GOAL]


@pytest.mark.parametrize("teams", [(), ("Northfield", "Rio 5ur")])
def test_a_team_is_followed_into_a_part_that_misreads_its_name(teams):
    goal = replace(FIRST_GOAL, team=teams[1] if teams else "away")
    reel = reel_of([MATCH, replace(with_events(goal), teams=teams)], teams=("Río Sur",))
    assert [s.part for s in reel.segments if s.holds(goal.time)] == [0, 1]


def test_a_goal_that_a_filter_drops_for_want_of_a_name_is_named():
    match = with_events(SHOT, replace(FIRST_GOAL, player=""), replace(SECOND_GOAL, player=""))
    reel = reel_of([match], teams=("home",), players=("nine",))
    assert reel.warnings == ("The goal at 8:42 is left out, since nothing says whose it is.",)
