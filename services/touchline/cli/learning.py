"""The commands that learn from editors' reels, and score against them."""

from typing import Any

import click

from touchline.cli import output
from touchline.cli.options import api_at, json_option, server_option, style_option
from touchline.cli.progress import progress_bar

_inputs_option = click.option(
    "--inputs",
    default="",
    metavar="video|features|events+cameras|cameras",
    help="What the style may see of SoccerHigh's games. [default: the best that is there]",
)
_backbone_option = click.option(
    "--backbone", default="", metavar="NAME", help="Which of the authors' feature files to read."
)


@click.command()
@click.argument("reel")
@click.argument("videos", metavar="VIDEO...", nargs=-1, required=True)
@click.option(
    "--method", default="", metavar="touchline|paper", help="The paper's is SoccerHigh's own."
)
@click.option(
    "--truth",
    multiple=True,
    metavar="FILE",
    help="Score against an SRT file for each video, or against `highlights --json`.",
)
@json_option
@server_option
def align(
    reel: str, videos: tuple[str, ...], as_json: bool, server: str | None, **asked: Any
) -> None:
    """Find where in a match each shot of a finished reel came from."""
    with api_at(server) as api, progress_bar() as progress:
        alignment = api.align(reel, videos, progress=progress, **asked)
    if as_json:
        output.print_json(alignment)
    else:
        output.print_alignment(alignment)


@click.group()
def train() -> None:
    """Fit a model to your own material."""


@train.command("style")
@click.argument("folder")
@click.option("--name", default="", metavar="NAME", help="What to store it under.")
@click.option("-o", "--output", "path", metavar="STYLE.safetensors", help="Write it here too.")
@click.option(
    "--model", default="", metavar="signals|transformer", help="The transformer is SoccerHigh's."
)
@_inputs_option
@_backbone_option
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), metavar="N")
@click.option("--encoder", default="", metavar="siglip2|dinov2", help="For the transformer.")
@click.option("--chunk-seconds", type=click.IntRange(1, 2**31 - 1), metavar="N", help="Its window.")
@click.option(
    "--offsets/--no-offsets", default=None, help="Its head for where shots start and end."
)
@click.option("--nms/--no-nms", default=None, help="Its suppression of overlapping shots.")
@click.option("--mixup/--no-mixup", default=None, help="Its mixing of training windows.")
@click.option("--epochs", type=click.IntRange(1, 2**31 - 1), metavar="N")
@click.option("--learning-rate", type=float, metavar="X")
@click.option("--batch-size", type=click.IntRange(1, 2**31 - 1), metavar="N")
@json_option
@server_option
def train_style(
    folder: str, path: str | None, as_json: bool, server: str | None, **asked: Any
) -> None:
    """Learn a house style from matches and their reels, with no labelling.

    Put each match's videos in a folder with its reel, named such as reel.mp4, and give the
    folder above. A folder in SoccerHigh's layout works too.
    """
    with api_at(server) as api, progress_bar() as progress:
        style = api.train_style(folder, output=path, progress=progress, **asked)
    if as_json:
        output.print_json(style)
    else:
        output.print_style(style, path)
    output.print_warnings(style.warnings)


@click.group()
def evaluate() -> None:
    """Score on a benchmark."""


@evaluate.command()
@click.option("--data", required=True, metavar="DIR", help="In the official layout.")
@click.option("--split", default="", metavar="NAME", help="[default: validation]")
@style_option
@_inputs_option
@_backbone_option
@click.option("--length", type=float, metavar="SECONDS", help="The most that each reel may last.")
@click.option("--fully-cut", is_flag=True, help="Only the games whose every cut is labelled.")
@click.option("--predictions", metavar="FILE", help="Score this file, and run no style.")
@click.option("--save-predictions", metavar="FILE", help="Write what was scored.")
@click.option("--per-game", is_flag=True, help="List each game too, as --json always does.")
@json_option
@server_option
def soccerhigh(data: str, per_game: bool, as_json: bool, server: str | None, **asked: Any) -> None:
    """Score reels against those of the leagues' own editors."""
    with api_at(server) as api, progress_bar() as progress:
        evaluation = api.evaluate_soccerhigh(data, progress=progress, **asked)
    if as_json:
        output.print_json(evaluation)
    else:
        output.print_evaluation(evaluation, per_game)
