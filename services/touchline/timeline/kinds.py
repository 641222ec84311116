from enum import StrEnum


class Kind(StrEnum):
    """What happened. Feeds, the scoreboard and requests all use these names."""

    INCIDENT = "incident"
    """Something that the director or the crowd reacted to, and that nothing names."""
    GOAL = "goal"
    DISALLOWED_GOAL = "disallowed_goal"
    PENALTY = "penalty"
    SHOT = "shot"
    """One that is not known to be on or off target."""
    SHOT_ON_TARGET = "shot_on_target"
    SHOT_OFF_TARGET = "shot_off_target"
    CARD = "card"
    """One of unknown colour."""
    YELLOW_CARD = "yellow_card"
    RED_CARD = "red_card"
    FOUL = "foul"
    OFFSIDE = "offside"
    CORNER = "corner"
    FREE_KICK = "free_kick"
    INDIRECT_FREE_KICK = "indirect_free_kick"
    SUBSTITUTION = "substitution"
    KICK_OFF = "kick_off"
    GOAL_KICK = "goal_kick"
    THROW_IN = "throw_in"
    BALL_OUT = "ball_out"

    @property
    def words(self) -> str:
        return self.replace("_", " ").replace("kick off", "kick-off")

    @property
    def family(self) -> "Kind":
        """The wider kind that a request may name it by."""
        return _FAMILIES.get(self, self)


_FAMILIES = {
    Kind.SHOT_ON_TARGET: Kind.SHOT,
    Kind.SHOT_OFF_TARGET: Kind.SHOT,
    Kind.YELLOW_CARD: Kind.CARD,
    Kind.RED_CARD: Kind.CARD,
    Kind.INDIRECT_FREE_KICK: Kind.FREE_KICK,
}
