"""Fits the `league` style to SoccerHigh's train split: `python -m fitting.league`."""

from pathlib import Path

from fitting.footage import FOOTAGE
from touchline.evaluation.soccerhigh.dataset import Inputs
from touchline.evaluation.soccerhigh.run import training_examples
from touchline.media.source import Source
from touchline.storage.local_folder import local_folder
from touchline.summarization.style import Example, Part
from touchline.summarization.styles.files import encode_style
from touchline.summarization.styles.signals import training
from touchline.work import ignore_progress

SOCCERHIGH = FOOTAGE.parent / "benchmarks/soccerhigh"
WEIGHTS = Path(training.__file__).with_name("league.safetensors")


def train_split() -> list[Example]:
    def watch(video: Source) -> Part:
        raise AssertionError(f"Labels need no video, and {video.name} was asked for.")

    return training_examples(local_folder(SOCCERHIGH), "train", Inputs.EVENTS_AND_CAMERAS, watch)


def main() -> None:
    fitted = training.fit_signals(train_split(), ignore_progress)
    WEIGHTS.write_bytes(encode_style(fitted))
    print(f"Cross-validated: {fitted.scores}, at a threshold of {fitted.settings['threshold']}")


if __name__ == "__main__":
    main()
