"""Lines up SoccerHigh's feeds with its camera labels: `python -m benchmarks.feeds DIR`.

Counts the feeds refused for their own game and for another, with no scoreboard to go by, and the
goals that land on their action when the feed is retyped.
"""

import argparse
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from touchline.errors import InvalidArgumentError
from touchline.evaluation.soccerhigh.dataset import EVENT_LABELS, Inputs, read_split
from touchline.evaluation.soccerhigh.labels import label_timelines
from touchline.interchange.feeds import read_feed
from touchline.interchange.lineup import line_up
from touchline.storage.local_folder import local_folder
from touchline.timeline import Feed, Kind, Timeline

_NEAR_SECONDS = 5
_TYPED_KINDS = (Kind.GOAL, Kind.CARD)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="validation")
    arguments = parser.parse_args()
    root = arguments.data
    folder = local_folder(root)
    games = read_split(folder, arguments.split)
    videos = [label_timelines(folder, game, Inputs.CAMERAS) for game in games]
    feeds = [read_feed([("feed", (root / g.name / EVENT_LABELS).read_bytes())]) for g in games]
    forms: dict[str, Callable[[Feed], Feed]] = {
        "every event, exact": lambda feed: feed,
        "goals and cards, to the second, 8 s late": lambda feed: _retyped(feed, 1, late=8),
        "goals and cards, to the minute": lambda feed: _retyped(feed, 60),
    }
    for name, form in forms.items():
        told = [form(feed) for feed in feeds]
        began = time.process_time()
        own = [_lined_up(*pair) for pair in zip(videos, told, strict=True)]
        seconds = time.process_time() - began
        others = [
            _lined_up(video, told[(index + step) % len(told)])
            for index, video in enumerate(videos)
            for step in (1, len(told) // 2)
        ]
        errors = [
            error
            for game, parts, feed in zip(games, own, feeds, strict=True)
            if game.fully_cut and parts
            for error in _goal_errors(parts, feed)
        ]
        print(
            f"{name}: refused {own.count(None)}/{len(own)} own and "
            f"{others.count(None)}/{len(others)} others; "
            f"{sum(error <= _NEAR_SECONDS for error in errors)}/{len(errors)} goals of fully cut "
            f"games within {_NEAR_SECONDS} s; {1000 * seconds / len(own):.0f} ms a match"
        )


def _retyped(feed: Feed, unit: int, late: float = 0) -> Feed:
    events = (
        replace(e, time=replace(e.time, seconds=(e.time.seconds + late) // unit * unit), doubt=unit)
        for e in feed.events
        if e.kind.family in _TYPED_KINDS
    )
    return replace(feed, events=tuple(events))


def _lined_up(video: Sequence[Timeline], feed: Feed) -> list[Timeline] | None:
    try:
        return line_up(video, feed)
    except InvalidArgumentError:
        return None


def _goal_errors(halves: Sequence[Timeline], truth: Feed) -> list[float]:
    errors = []
    for goal in (event for event in truth.events if event.kind == Kind.GOAL):
        half = halves[goal.time.period - 1]
        scored = half.periods[0].kick_off + goal.time.seconds
        found = (abs(event.time - scored) for event in half.events if event.label == Kind.GOAL)
        errors.append(min(found, default=half.duration))
    return errors


if __name__ == "__main__":
    main()
