"""Lines a feed up with a match's videos."""

from collections.abc import Sequence
from dataclasses import replace

from touchline.errors import FailedPreconditionError
from touchline.interchange.merging import Placed, merged
from touchline.interchange.periods import periods_of
from touchline.timeline import SIDES, Feed, KickOff, Timeline


def line_up(
    timelines: Sequence[Timeline], feed: Feed | None, kick_offs: Sequence[KickOff] = ()
) -> list[Timeline]:
    """A match's parts, in order, with their periods and the feed's events in them."""
    periods = periods_of(timelines, kick_offs)
    parts = [replace(part, periods=each) for part, each in zip(timelines, periods, strict=True)]
    if feed is None:
        return parts
    if not any(periods):
        raise FailedPreconditionError(
            f"{feed.name} cannot be lined up, because no match clock was read in the video; "
            "give the time of each kick-off (--kickoff)."
        )
    names = dict(zip(SIDES, feed.teams, strict=False))
    return [
        merged(
            replace(part, teams=feed.teams or part.teams),
            [
                Placed(replace(event, team=names.get(event.team, event.team)), time)
                for event in feed.events
                for period in part.periods
                if period.number == event.time.period
                and period.holds(time := period.kick_off + event.time.seconds)
            ],
            feed.thorough,
        )
        for part in parts
    ]
