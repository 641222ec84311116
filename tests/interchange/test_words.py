import pytest

from touchline.errors import InvalidArgumentError
from touchline.interchange.names import stands_for
from touchline.interchange.words import kinds_of, parse_kind
from touchline.timeline import Kind

MEANINGS = {
    "goal": "GOAL!; own goal; O.G.; scored; Goal - header from a corner; free-kick goal; "
    "goal (VAR confirmed); goal from the penalty area; goal, assist by Saka; goal after a save",
    "penalty goal": "penalty scored; Goal (pen); pen. converted",
    "penalty": "pen; penalty missed; Goal Missed Penalty; penalty saved; penalty - no goal",
    "disallowed_goal": "no goal; disallowed; Goal ruled out (VAR); offside goal",
    "goal_kick": "goal kick; Goal-Kick; goalkick",
    "shot": "goal attempt; big chance; shot blocked; goalscoring opportunity; shot, no goal",
    "shot_on_target": "save; shot on goal; goalkeeper save; ShotOnTarget",
    "shot_off_target": "shot wide; hit the post; missed open goal",
    "yellow_card": "yellow; booked; YC; card yellow",
    "red_card": "2nd yellow; second yellow card; sent off; Yellow->red card; yellow/red",
    "substitution": "sub; Substitution",
    "incident": "VAR; VAR check: goal; penalty appeal; red card overturned; injury",
    "": "pass; goal assist; goal-line clearance; injury time",
}


@pytest.mark.parametrize("kinds", MEANINGS)
def test_words_as_people_type_them(kinds):
    phrases = MEANINGS[kinds].split("; ")
    assert {p: kinds_of(p) for p in phrases} == dict.fromkeys(phrases, tuple(kinds.split()))


@pytest.mark.parametrize("kind", Kind)
def test_each_kind_is_known_by_its_own_name(kind):
    assert parse_kind(kind) == parse_kind(kind.words.upper()) == kind


def test_an_unknown_kind_gets_the_list():
    with pytest.raises(InvalidArgumentError, match=r'"nutmeg".*goal, disallowed_goal'):
        parse_kind("nutmeg")


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("MUN", "Manchester United"),
        ("FCB", "Bayern München"),
        ("PSG", "Paris Saint-Germain"),
        ("RMA", "Real Madrid"),
        ("ATM", "Atlético Madrid"),
        ("ESP", "Spain"),
        ("OM", "Marseille"),
        ("B04", "Bayer Leverkusen"),
    ],
)
def test_codes_stand_for_their_teams_and_not_others(code, name):
    assert stands_for(code, name)
    assert not stands_for(code, "Chelsea")
