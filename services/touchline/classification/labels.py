"""The events that MatchTime's captions name, which the SoccerLens paper classifies."""

LABELS = (
    "var",
    "end of half game",
    "clearance",
    "second yellow card",
    "injury",
    "ball possession",
    "throw in",
    "show added time",
    "shot off target",
    "start of half game",
    "substitution",
    "saved by goal-keeper",
    "red card",
    "lead to corner",
    "ball out of play",
    "off side",
    "goal",
    "penalty",
    "yellow card",
    "foul lead to penalty",
    "corner",
    "free kick",
    "foul with no card",
)
"""In the order of the published checkpoints' logits."""
