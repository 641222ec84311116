"""Lines a feed up with a match's videos."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from touchline.errors import FailedPreconditionError
from touchline.interchange.faults import listed, named
from touchline.interchange.lineup.mismatch import check_match
from touchline.interchange.lineup.periods import periods_of
from touchline.interchange.lineup.placing import place
from touchline.interchange.lineup.scorelines import Goals
from touchline.interchange.lineup.seams import stitched
from touchline.interchange.lineup.sightings import sight
from touchline.interchange.lineup.teams import teams_of
from touchline.interchange.merging import GRAVITY, Placed, merged
from touchline.timeline import Feed, FeedEvent, KickOff, Kind, Timeline


def line_up(
    timelines: Sequence[Timeline], feed: Feed | None, kick_offs: Sequence[KickOff] = ()
) -> list[Timeline]:
    """A match's parts, in order, with their periods and the feed's events in them.

    The feed's warnings, and those of lining it up, join the first part's.
    """
    periods = periods_of(timelines, kick_offs)
    parts = [replace(part, periods=each) for part, each in zip(timelines, periods, strict=True)]
    parts = stitched(parts)
    if feed is None:
        return parts
    if not any(periods):
        raise FailedPreconditionError(
            f"{feed.name} cannot be lined up, because no match clock was read in the video; "
            "give the time of each kick-off (--kickoff)."
        )
    sightings, outside = sight(feed, parts)
    goals = Goals()
    placed: list[list[Placed]] = []
    for index, part in enumerate(parts):
        own = [sighting for sighting in sightings if sighting.part == index]
        pairs = list(zip(own, place(part, own), strict=True))
        outside += [each.told for sighting, each in pairs if each.guessed and sighting.clipped]
        pairs = [(s, each) for s, each in pairs if not (each.guessed and s.clipped)]
        placed.append([each for _, each in pairs])
        goals.add(part, pairs)
    drift = check_match(feed, parts, sightings, goals)
    teams = teams_of(feed, parts, placed)
    # Where the scoreboard has a goal to spare, the feed has that one at the wrong time.
    mistimed = {told for told, _ in goals.denied[: len(goals.unlisted)]}
    placed = [[each for each in events if each.told not in mistimed] for events in placed]
    first, *rest = (
        merged(teams.shown(part), [teams.told(each, part) for each in events], feed.thorough)
        for part, events in zip(parts, placed, strict=True)
    )
    told = _warnings(feed, outside, [each for events in placed for each in events], goals)
    return [replace(first, warnings=(*first.warnings, *feed.warnings, *drift, *told)), *rest]


def _warnings(
    feed: Feed, outside: Sequence[FeedEvent], placed: Sequence[Placed], goals: Goals
) -> Iterator[str]:
    if outside:
        lost = [f"the {named(event)}" for event in outside if event.kind == Kind.GOAL]
        yield (
            f"{len(outside)} of the {len(feed.events)} events in {feed.name} "
            f"{'is' if len(outside) == 1 else 'are'} outside the video, or in a period with no "
            f"known kick-off, and left out{f', with {listed(lost)}' if lost else ''}."
        )
    guessed = [each.told for each in placed if each.guessed and each.told.kind in GRAVITY]
    if guessed := [told for told in guessed if told.kind != Kind.SUBSTITUTION]:
        gravest = sorted(guessed, key=lambda told: GRAVITY[told.kind])
        yield (
            f"Nothing in the video marks {listed([f'the {named(told)}' for told in gravest])}, "
            "so the moment within the minute is a guess; give a time to the second."
        )
    if goals.denied:
        denied = listed([f"the {named(told)}" for told, _ in goals.denied])
        yield f"The scoreboard does not change after {denied} in {feed.name}."
    if goals.unlisted and (feed.thorough or goals.confirmed):
        yield f"{feed.name} lacks the scoreboard's goal at {listed(goals.unlisted)}, which is kept."
