"""The scenes that a broadcast is made of, in the words of a caption, and what each suggests."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple


class View(Enum):
    WIDE = auto()
    NEAR = auto()
    EITHER = auto()


class Scene(NamedTuple):
    view: View
    suggests: Mapping[str, float]
    """How strongly it speaks for each label. Near 1 in all, unless the scene tells little."""
    prompts: list[str]
    rare: bool = False
    """Seldom on screen, so it takes a clearer match."""
    then_reaction: Mapping[str, float] = {}
    """What it adds when near views follow it."""
    stills: str | None = None
    """A folder of `stills_shot_type` that shows it."""


_CHANCE = {"goal": 0.9, "shot off target": 0.3, "saved by goal-keeper": 0.3}


SCENES = [
    Scene(
        View.WIDE,
        {"ball possession": 0.6, "foul with no card": 0.1, "ball out of play": 0.05},
        [
            "a wide view of soccer players passing the ball in midfield",
            "a team keeps possession in the middle of the pitch",
            "open play in a soccer match, seen from the main camera",
        ],
        then_reaction={"foul with no card": 0.6, "goal": 0.3},
    ),
    Scene(
        View.WIDE,
        {"start of half game": 0.7, "ball possession": 0.3, "end of half game": 0.1},
        [
            "kick-off at the centre circle of a soccer pitch",
            "two teams stand in their own halves, waiting for kick-off",
            "a wide view of the stadium and the halfway line as the match starts",
        ],
    ),
    Scene(
        View.WIDE,
        {"goal": 0.45, "shot off target": 0.2, "saved by goal-keeper": 0.2, "lead to corner": 0.1},
        [
            "an attack on goal, with the goalposts in view",
            "the penalty area and the goal seen from the stand",
            "a goal is scored from inside the penalty area",
            "a screenshot of a goal being scored",
        ],
        then_reaction=_CHANCE,
    ),
    Scene(
        View.EITHER,
        {"shot off target": 0.45, "goal": 0.3, "saved by goal-keeper": 0.2},
        [
            "a striker shoots wide of the goal",
            "a soccer player shoots from the edge of the penalty area",
        ],
        then_reaction=_CHANCE,
    ),
    Scene(
        View.WIDE,
        {"clearance": 0.45, "lead to corner": 0.2, "shot off target": 0.1, "goal": 0.15},
        [
            "a defender clears the ball out of the penalty area",
            "a defender blocks a shot at the edge of the box",
            "defenders guard their penalty area",
        ],
        then_reaction=_CHANCE,
    ),
    Scene(
        View.EITHER,
        {"lead to corner": 0.5, "ball out of play": 0.2, "clearance": 0.2},
        [
            "the ball is deflected behind the goal line for a corner",
            "a winger's cross is blocked near the byline",
        ],
        rare=True,
        then_reaction=_CHANCE,
    ),
    Scene(
        View.EITHER,
        {"saved by goal-keeper": 0.55, "goal": 0.3, "shot off target": 0.15},
        [
            "a goalkeeper dives to make a save",
            "a goalkeeper catches the ball in front of his goal",
            "a shot on target is saved by the goalkeeper",
        ],
        then_reaction=_CHANCE,
    ),
    Scene(
        View.NEAR,
        {"goal": 0.7, "saved by goal-keeper": 0.15, "shot off target": 0.15},
        [
            "the ball goes past the goalkeeper into the net",
            "the goalkeeper is beaten and the ball is in the net",
        ],
        then_reaction=_CHANCE,
    ),
    Scene(
        View.NEAR,
        {"goal": 1.0, "end of half game": 0.1},
        [
            "soccer players celebrating a goal",
            "a goalscorer runs to the fans in celebration",
            "a player celebrates after scoring his side's first goal",
            "teammates hug the goalscorer",
        ],
    ),
    Scene(
        View.NEAR,
        {"shot off target": 0.4, "saved by goal-keeper": 0.15},
        ["a soccer player holds his head after missing a chance"],
        rare=True,
    ),
    Scene(
        View.EITHER,
        {"penalty": 0.9, "foul lead to penalty": 0.1},
        [
            "a soccer player takes a penalty kick",
            "a penalty taker faces the goalkeeper alone from the penalty spot",
            "a goalkeeper on his line waits for a penalty",
        ],
        then_reaction={"goal": 0.75, "penalty": 0.45},
    ),
    Scene(
        View.EITHER,
        {"corner": 0.85, "lead to corner": 0.15},
        [
            "a soccer player takes a corner kick",
            "the ball is placed beside the corner flag",
            "a corner flag",
        ],
        then_reaction={"goal": 0.45},
    ),
    Scene(
        View.WIDE,
        {"corner": 0.55, "free kick": 0.15, "goal": 0.2, "clearance": 0.1},
        [
            "players crowd the six-yard box, waiting for a corner kick",
            "a corner is swung into the box",
        ],
        then_reaction=_CHANCE,
    ),
    Scene(
        View.EITHER,
        {"free kick": 0.9, "goal": 0.1},
        [
            "defenders line up in a wall for a free kick",
            "a wide view of a free kick outside the penalty area",
            "free kick",
            "a set piece",
        ],
        then_reaction={"goal": 0.45},
    ),
    Scene(
        View.EITHER,
        {"throw in": 0.85, "ball out of play": 0.15},
        [
            "a soccer player takes a throw-in",
            "a soccer player on the touchline holds the ball over his head with both hands",
        ],
        rare=True,
    ),
    Scene(
        View.EITHER,
        {"ball out of play": 0.7, "throw in": 0.1},
        [
            "the ball rolls over the touchline and out of play",
            "a goalkeeper places the ball for a goal kick",
        ],
        rare=True,
    ),
    Scene(
        View.EITHER,
        {"foul with no card": 0.7, "yellow card": 0.15, "foul lead to penalty": 0.1},
        [
            "a soccer player is fouled by an opponent",
            "a sliding tackle trips a soccer player",
            "two soccer players collide in a challenge for the ball",
            "a bad tackle",
        ],
    ),
    Scene(
        View.NEAR,
        {"foul with no card": 0.55, "injury": 0.3, "yellow card": 0.15},
        [
            "a soccer player lies on the grass after a foul",
            "players stand around a player who is down on the ground",
        ],
        stills="foul_or_player_down",
    ),
    Scene(
        View.NEAR,
        {"foul lead to penalty": 0.6, "foul with no card": 0.2, "penalty": 0.2},
        [
            "an attacker is brought down inside the penalty area",
            "the referee points to the penalty spot",
        ],
        rare=True,
    ),
    Scene(
        View.NEAR,
        {"injury": 1.0},
        [
            "medical staff treating an injured soccer player on the pitch",
            "an injured soccer player carried off on a stretcher",
            "a physio kneels beside a soccer player who sits on the grass",
        ],
    ),
    Scene(
        View.NEAR,
        {"yellow card": 1.0, "second yellow card": 0.15},
        [
            "a referee shows a yellow card",
            "a soccer referee raises his arm to book a player",
            "a player is shown a yellow card by the referee",
        ],
    ),
    Scene(
        View.NEAR,
        {"red card": 0.8, "second yellow card": 0.3},
        [
            "a referee shows a red card",
            "a soccer referee holds up a red card and sends a player off",
        ],
        rare=True,
    ),
    Scene(
        View.NEAR,
        {"second yellow card": 0.6, "red card": 0.2, "yellow card": 0.3},
        [
            "a referee shows a second yellow card and then a red card",
            "a soccer player is sent off for a second booking",
        ],
        rare=True,
    ),
    Scene(
        View.NEAR,
        {"yellow card": 0.5, "foul with no card": 0.3, "red card": 0.05, "free kick": 0.05},
        [
            "a referee talks to a player and cautions him",
            "soccer players argue with the referee",
        ],
    ),
    Scene(
        View.NEAR,
        {"substitution": 1.0},
        [
            "a substitute comes on to replace his teammate at the touchline",
            "a player comes on as a substitute",
            "a player is taken off and applauds the fans",
            "the fourth official holds up the substitution board",
        ],
    ),
    Scene(
        View.NEAR,
        {"substitution": 0.8},
        [
            "a substituted player walks to the bench and greets the coach",
            "a substitute waits on the sideline in front of the dugout",
        ],
    ),
    Scene(
        View.NEAR,
        {"show added time": 0.6, "substitution": 0.4},
        [
            "the fourth official holds up a board with the minutes of added time",
            "an electronic board shows stoppage time",
        ],
        rare=True,
    ),
    Scene(
        View.EITHER,
        {"off side": 0.9},
        [
            "the assistant referee raises his flag for offside",
            "a replay with an offside line drawn across the pitch",
        ],
        rare=True,
    ),
    Scene(
        View.NEAR,
        {"var": 1.0},
        [
            "a soccer referee looking at the var monitor beside the pitch",
            "video assistant referees in a room full of screens",
            "a var review graphic, checking a goal",
        ],
        rare=True,
    ),
    Scene(
        View.NEAR,
        {"end of half game": 0.8},
        [
            "soccer players walking off the pitch to the tunnel at half time",
            "soccer players shaking hands after the final whistle",
            "the full time score shown over a soccer stadium",
        ],
        rare=True,
    ),
    # A director shows these after anything, so their frames count for little.
    Scene(
        View.NEAR,
        {},
        ["a close-up of a soccer player", "a soccer player's face and shirt"],
        stills="closeup_single",
    ),
    Scene(
        View.NEAR,
        {"goal": 0.05},
        ["soccer fans in the stands of a stadium"],
        stills="crowd",
    ),
    Scene(View.NEAR, {}, ["a logo animation", "a tv sports graphic"]),
]
