"""The commands about what clips show."""

from typing import Any

import click

from touchline.cli import clip_output, output
from touchline.cli.learning import evaluate, train
from touchline.cli.options import api_at, json_option, server_option
from touchline.cli.progress import progress_bar

_model_option = click.option(
    "--model",
    default="",
    metavar="NAME|PATH",
    help="default, siglip, matchvision, soccermaster, or a trained classifier's name or file.",
)
_weights_option = click.option(
    "--weights", multiple=True, metavar="FILE", help="Each checkpoint that the model needs."
)
_METHODS = "focused|chefer|chefer-t"


@click.command()
@click.argument("clips", metavar="CLIP...", nargs=-1, required=True)
@_model_option
@_weights_option
@click.option("--start", default="0", metavar="TIME", help="Look only from here.")
@click.option("--end", metavar="TIME", help="And only up to here.")
@click.option(
    "--explain",
    "paths",
    multiple=True,
    metavar="OUT.mp4|OUT.png|OUT.npz",
    help="Show where it looked: as an overlay, a contact sheet or the raw maps.",
)
@click.option("--label", default="", metavar="LABEL", help="Explain this one, and not the best.")
@click.option("--method", default="", metavar=_METHODS, help="The last two are as published.")
@json_option
@server_option
def classify(
    clips: tuple[str, ...], paths: tuple[str, ...], as_json: bool, server: str | None, **asked: Any
) -> None:
    """Say what happens in clips or still pictures."""
    with api_at(server) as api, progress_bar() as progress:
        classification = api.classify(clips, explain=paths or None, progress=progress, **asked)
    if as_json:
        output.print_json(classification)
    else:
        clip_output.print_classification(classification, paths)


@train.command("classifier")
@click.argument("folder")
@click.option("--name", default="", metavar="NAME", help="What to store it under.")
@click.option("-o", "--output", "path", metavar="HEAD.safetensors", help="Write it here too.")
@json_option
@server_option
def train_classifier(
    folder: str, name: str, path: str | None, as_json: bool, server: str | None
) -> None:
    """Learn your own labels from a few clips or stills of each, in a folder for each label."""
    with api_at(server) as api, progress_bar() as progress:
        classifier = api.train_classifier(folder, name=name, output=path, progress=progress)
    if as_json:
        output.print_json(classifier)
    else:
        clip_output.print_classifier(classifier, path)
    output.print_warnings(classifier.warnings)


@evaluate.command()
@click.option("--data", required=True, metavar="DIR", help="It holds the annotations.")
@click.option("--videos", metavar="DIR", help="The clips or SoccerNet's halves, if kept apart.")
@_model_option
@_weights_option
@click.option("--method", default="", metavar=_METHODS, help="[default: chefer-t]")
@click.option("--predictions", metavar="MAPS.npz", help="Score these maps, and run no model.")
@click.option("--save-predictions", metavar="MAPS.npz", help="Write the model's maps.")
@json_option
@server_option
def soccerlens(data: str, as_json: bool, server: str | None, **asked: Any) -> None:
    """Score where a model looks against where people do."""
    with api_at(server) as api, progress_bar() as progress:
        evaluation = api.evaluate_soccerlens(data, progress=progress, **asked)
    if as_json:
        output.print_json(evaluation)
    else:
        clip_output.print_grounding(evaluation)
