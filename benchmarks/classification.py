"""The default classifier beside the paper's recipe: `python -m benchmarks.classification`.

Vectors and the recipe's verdicts are kept under build/events, so only the first run is slow.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, fields
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from fitting.event_footage import Labelled, Part, labelled_footage
from fitting.event_vectors import described, kept, vectors_of
from fitting.events import Recipe, make_head, passages, stills
from fitting.footage import FOOTAGE
from touchline.analysis import labels
from touchline.analysis.sights import read_sight
from touchline.classification.catalog import PAPER_FRAMES, load_classifier
from touchline.classification.clips import read_clip
from touchline.classification.heads.files import default_head
from touchline.classification.heads.head import SURE, Head
from touchline.classification.heads.linear import Floats
from touchline.classification.heads.training import fit_head
from touchline.classification.labels import LABELS
from touchline.media.source import FileSource
from touchline.work import ignore_progress

Model = Callable[[Labelled], Floats]
"""Gives a score for each of the labels."""

CALIBRATION_BINS = 5
SOCCER_AMONG_AWKWARD = "interlaced_576i_made.ts"

zero_shot = cache(partial(load_classifier, "siglip", []))


def paper(frames: int, example: Labelled) -> Floats:
    def classify() -> Floats:
        (verdict,) = zero_shot().classify([read_clip(FileSource(example.path, "a clip"), frames)])
        return np.array([verdict.probabilities[label] for label in LABELS], np.float32)

    return kept(f"paper-{frames}/{example.path.relative_to(FOOTAGE)}", classify)


def of_head(head: Head) -> Model:
    return lambda example: head.logits(vectors_of(example.path))


def steps() -> Iterator[tuple[str, Model]]:
    """From bare labels to the default, one change at a time."""
    bare, usual = described([[label] for label in LABELS]), np.r_[stills("*"), passages()].mean(0)
    yield "SigLIP 2, bare labels", lambda example: bare @ vectors_of(example.path).mean(0)
    yield "+ priors removed", lambda example: bare @ (vectors_of(example.path).mean(0) - usual)
    settings = astuple(Recipe())
    for count, name in enumerate(["described scenes", *(f.name for f in fields(Recipe))]):
        recipe = Recipe(*settings[:count], *[0] * (len(settings) - count))
        yield f"+ {name}", of_head(make_head(recipe))


def hits(model: Model, examples: Sequence[Labelled]) -> NDArray[np.bool_]:
    return np.array([LABELS[model(example).argmax()] in example.accepted for example in examples])


def score(name: str, model: Model, examples: Sequence[Labelled]) -> None:
    right, events = hits(model, examples), np.array([example.event for example in examples])
    each = {event: right[events == event] for event in dict.fromkeys(events)}
    balanced = np.mean([own.mean() for own in each.values()])
    counts = ", ".join(f"{event} {own.sum()}/{len(own)}" for event, own in each.items())
    print(f"  {name:22} {balanced:6.1%} balanced, {right.sum():3} right: {counts}")


def calibration(examples: Sequence[Labelled]) -> None:
    verdicts = [default_head().verdict(vectors_of(example.path)) for example in examples]
    claimed = np.array([verdict.probabilities[verdict.label] for verdict in verdicts])
    right, sure = hits(of_head(default_head()), examples), claimed >= SURE
    bins = (claimed * CALIBRATION_BINS).astype(int)
    error = np.abs(np.bincount(bins, claimed - right)).sum() / len(examples)
    print(f"  calibration error {error:.3f}; claims {claimed.mean():.1%}, gets {right.mean():.1%}")
    print(f"  right when sure {right[sure].sum()}/{sure.sum()}", end=", ")
    print(f"when unsure {right[~sure].sum()}/{(~sure).sum()}")


def topics(examples: Sequence[Labelled]) -> None:
    others = [p for p in sorted(FOOTAGE.glob("awkward/[!a]*")) if p.name != SOCCER_AMONG_AWKWARD]
    sets: dict[str, list[Floats]] = {
        "labelled files": [vectors_of(example.path) for example in examples],
        "stills of play": list(stills("wide", "closeup_*", "foul_*", "goal_*")[:, None]),
        "stills of crowds": list(stills("crowd")[:, None]),
        "other videos": [vectors_of(path, 3) for path in others],
    }
    for name, clips in sets.items():
        refused = sum(not default_head().topics.is_soccer(clip) for clip in clips)
        print(f"Not soccer: {refused} of {len(clips)} {name}")


def naming(examples: Sequence[Labelled]) -> None:
    """Single frames, as the analysis sees them."""
    frames = [
        (example.event, read_sight([vector], 0))
        for example in examples
        for vector in np.unique(vectors_of(example.path), axis=0)
    ]
    print(f"Frames: {dict(Counter(event for event, _ in frames))}")
    for sign in ("foul", "goalmouth"):
        named = Counter(event for event, sight in frames if getattr(sight, sign) >= labels.SURE)
        print(f"  sure of {sign}: {dict(named)}")


def training(examples: Sequence[Labelled]) -> None:
    """A head is taught the GIFs' three classes from the first part, and tried on the second."""
    gifs = [example for example in examples if example.path.suffix == ".gif"]
    unseen = [example for example in gifs if example.part is Part.REPORT]
    for most in (2, 5, len(gifs)):
        for names in ("{}", "my {}"):  # the default knows nothing of the second kind
            taught: dict[str, dict[str, Floats]] = {}
            for example in gifs:
                own = taught.setdefault(names.format(example.event), {})
                if example.part is Part.CHOICE and len(own) < most:
                    own[example.path.name] = vectors_of(example.path)
            trained = fit_head(taught, ignore_progress)
            said = [trained.head.verdict(vectors_of(example.path)).label for example in unseen]
            right = sum(a == names.format(b.event) for a, b in zip(said, unseen, strict=True))
            print(
                f"Trained on {sum(map(len, taught.values()))} GIFs as {', '.join(taught)}: "
                f"{trained.accuracy:.0%} cross-validated, {right}/{len(unseen)} unseen"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--paper-frames", type=int, default=PAPER_FRAMES)
    recipe: Model = partial(paper, parser.parse_args().paper_frames)
    everything = labelled_footage()
    models = [("the paper's recipe", recipe), *steps(), ("default", of_head(default_head()))]
    for part in Part:
        examples = [example for example in everything if example.part is part]
        print(f"The part for {part}, {len(examples)} files")
        for name, model in models:
            score(name, model, examples)
        calibration(examples)
    topics(everything)
    naming([example for example in everything if example.part is Part.REPORT])
    training(everything)


if __name__ == "__main__":
    main()
