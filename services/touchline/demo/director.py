"""Turns a plot into a script, as a director would cover it."""

import random
from dataclasses import dataclass, field, replace

from touchline.demo.plot import AWAY, HOME, Attack, NewPeriod, Plot
from touchline.demo.script import FRAME_RATE, SLOW_MOTION, Angle, Incident, Script, Take
from touchline.timeline import Kind, Period, Transition

_REPLAYED_BEFORE, _REPLAYED_AFTER = 70, 24  # frames of play on each side of an incident


def write_script(plot: Plot, seed: int, *, wipes: bool, director: bool) -> Script:
    gallery = _Gallery(random.Random(seed), Transition.WIPE if wipes else Transition.DISSOLVE)
    if not (plot.beats and isinstance(plot.beats[0], NewPeriod)):
        gallery.periods.append(Period(0, 0, plot.joined_at.period, -plot.joined_at.seconds))
        gallery.show(Angle.MAIN, 18)
    for beat, following in zip(plot.beats, [*plot.beats[1:], None], strict=False):
        if isinstance(beat, NewPeriod):
            gallery.kick_off(beat.period)
            gallery.show(Angle.MAIN, 24)
        elif isinstance(following, Attack):
            gallery.attack(beat)
            gallery.show(Angle.MAIN, 13)
            gallery.lull()
        else:
            gallery.attack(beat)
            gallery.show(Angle.MAIN, 11)
    if not plot.beats:
        gallery.lull()
    gallery.whistle()
    fixed = Take(0, gallery.now, Angle.FIXED, entered_by=Transition.START, has_graphics=False)
    takes = tuple(gallery.takes) if director else (fixed,)
    return Script(takes, tuple(gallery.incidents), tuple(gallery.periods), plot.score)


@dataclass
class _Gallery:
    """Where the director lines up takes, one after another."""

    chance: random.Random
    around_replays: Transition
    takes: list[Take] = field(default_factory=list)
    incidents: list[Incident] = field(default_factory=list)
    periods: list[Period] = field(default_factory=list)
    now: int = 0
    next_by: Transition = Transition.START

    def show(self, angle: Angle, seconds: float, team: int = HOME) -> None:
        self._add(angle, round(seconds * self.chance.uniform(0.9, 1.1) * FRAME_RATE), team)

    def lull(self) -> None:
        self.show(Angle.PLAYER, 3, AWAY)
        self.show(Angle.MAIN, 19)

    def attack(self, attack: Attack) -> None:
        """End the last take on a shot at goal, and follow it with reactions and replays."""
        team, frame = attack.team, self.now - round(1.8 * FRAME_RATE)
        reactions, replays = [(Angle.DISMAY, team)], [Angle.BEHIND_GOAL]
        if attack.outcome != Kind.SHOT:
            reactions = [(Angle.CELEBRATION, team), (Angle.FANS, team), (Angle.DISMAY, 1 - team)]
            replays = [Angle.REVERSE, Angle.BEHIND_GOAL]
        for angle, side in reactions:
            self.show(angle, 3.2, side)
        self.next_by = self.around_replays
        for angle in replays:
            frames = SLOW_MOTION * (_REPLAYED_BEFORE + _REPLAYED_AFTER)
            self._add(angle, frames, team, replayed_from=frame - _REPLAYED_BEFORE)
            self.next_by = Transition.DISSOLVE
        self.next_by = self.around_replays
        if attack.outcome == Kind.DISALLOWED_GOAL:  # everyone waits for the check
            self.show(Angle.MAIN, 8)
            self.show(Angle.DISMAY, 3, team)
        self.incidents.append(Incident(frame, team, attack.outcome, restart=self.now + FRAME_RATE))

    def whistle(self) -> None:
        self.periods[-1:] = [replace(last, end=self.now / FRAME_RATE) for last in self.periods[-1:]]

    def kick_off(self, period: int) -> None:
        self.whistle()
        for angle in (Angle.PLAYER, Angle.FANS, Angle.PLAYER):
            self.show(angle, 4)
            self.takes[-1] = replace(self.takes[-1], has_graphics=False)
        time = self.now / FRAME_RATE + 1
        self.periods.append(Period(time, time, period, time))

    def _add(self, angle: Angle, frames: int, team: int, replayed_from: int | None = None) -> None:
        take = Take(self.now, self.now + frames, angle, team, self.next_by, replayed_from)
        self.takes.append(take)
        self.now, self.next_by = take.end, Transition.CUT
