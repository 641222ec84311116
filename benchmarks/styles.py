"""Measures fitted styles within SoccerHigh's train split: `python -m benchmarks.styles STUDY`."""

import argparse
import time
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from fitting.league import SOCCERHIGH, train_split
from touchline.evaluation.soccerhigh.dataset import read_split
from touchline.storage.local_folder import local_folder
from touchline.summarization.brief import Brief
from touchline.summarization.highlights import choose_highlights
from touchline.summarization.style import Example, Part, Style
from touchline.summarization.styles.rules import RuleStyle
from touchline.summarization.styles.signals.noise import Conditions, Told, degraded
from touchline.summarization.styles.signals.style import SignalStyle
from touchline.summarization.styles.signals.training import fit_signals
from touchline.summarization.styles.signals.trial import compared, scores_of
from touchline.work import ignore_progress

SEEN = Conditions(Told.SCOREBOARD, errors=True)
CONDITIONS = {
    "labels and a full feed": Conditions(),
    "errors, a full feed": Conditions(Told.EVERYTHING, errors=True),
    "errors, goals, cards and substitutions": Conditions(Told.REPORT, errors=True),
    "errors, the scoreboard": SEEN,
    "errors, no goals, no clock": Conditions(Told.NOTHING, errors=True, clock=False),
}
HOUSE, HOUSE_SIZES, HOUSE_HELD_OUT = "italy_serie-a", (1, 2, 5, 10, 19), 10


def under(conditions: Conditions, examples: Sequence[Example]) -> list[Example]:
    random = Random(1)
    return [
        replace(e, parts=[Part(degraded(part.timeline, conditions, random)) for part in e.parts])
        for e in examples
    ]


def f1(style: Style, examples: Sequence[Example]) -> str:
    seconds = [compared(choose_highlights(e.parts, Brief(), style), e) for e in examples]
    return f"{scores_of(np.sum(seconds, axis=0))['f1']:.3f}"


def fully_cut(examples: Sequence[Example]) -> list[Example]:
    names = {game.name for game in read_split(local_folder(SOCCERHIGH), "train") if game.fully_cut}
    return [example for example in examples if example.name in names]


def noise() -> None:
    examples = train_split()
    held_out = fully_cut(examples)[::2]
    rest = [e for e in examples if e.name not in {each.name for each in held_out}][::2]
    styles: list[Style] = [
        SignalStyle(fit_signals(rest, ignore_progress)),
        SignalStyle(fit_signals(rest, ignore_progress, conditions={Conditions(): 1})),
        RuleStyle(),
    ]
    print(f"{len(held_out)} games", "with noise", "without", "default", sep=" | ")
    for name, conditions in CONDITIONS.items():
        print(name, *(f1(style, under(conditions, held_out)) for style in styles), sep=" | ")


def house() -> None:
    examples = [e for e in fully_cut(train_split()) if e.name.startswith(HOUSE)]
    Random(0).shuffle(examples)
    for name, own in (("feed", examples), ("no feed", under(SEEN, examples))):
        held_out, rest = own[:HOUSE_HELD_OUT], own[HOUSE_HELD_OUT:]
        print(name, "default", f1(RuleStyle(), held_out), sep=" | ")
        for size in HOUSE_SIZES:
            began = time.process_time()
            style = SignalStyle(fit_signals(rest[:size], ignore_progress))
            cost = f"{time.process_time() - began:.0f} s"
            print(name, len(rest[:size]), f1(style, held_out), cost, sep=" | ")


def main() -> None:
    studies = {"noise": noise, "house": house}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=studies)
    studies[parser.parse_args().study]()


if __name__ == "__main__":
    main()
