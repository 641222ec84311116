"""Made-up matches, and an editor with habits that no built-in style has."""

from dataclasses import replace
from random import Random

from tests.summarization.matches import timeline
from touchline.summarization.style import Example, Part
from touchline.timeline import Camera, Kind, Segment


def made_up_match(seed, incidents=12):
    """Every incident has a close-up and a replay, and every third is a shot."""
    random = Random(seed)
    script = " ".join(
        f"/W{random.randint(30, 70)} |C{random.randint(3, 6)} |{random.choice('OC')}5 "
        f"/M{random.randint(4, 8)}*"
        for _ in range(incidents)
    )
    match = timeline(
        f"{script[1:]} /W30", {4 * n: random.uniform(0.3, 0.9) for n in range(incidents)}
    )
    events = [
        replace(event, label=Kind.SHOT_ON_TARGET) if number % 3 == 0 else event
        for number, event in enumerate(match.events)
    ]
    return replace(match, events=tuple(events))


def bench_watcher(seed):
    """Keeps the views of the bench, and nothing else."""
    match = made_up_match(seed)
    kept = [Segment(s.start, s.end) for s in match.shots if s.camera == Camera.OFF_FIELD]
    return Example(f"match {seed}", [Part(match)], kept)
