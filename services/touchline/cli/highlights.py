"""The `highlights` command."""

from functools import partial
from typing import Any

import click

from touchline.cli import output
from touchline.cli.options import api_at, json_option, server_option, style_option
from touchline.cli.progress import progress_bar


def _weights(context: object, option: object, texts: tuple[str, ...]) -> dict[str, float]:
    weights = {}
    for text in texts:
        kind, _, weight = text.partition("=")
        try:
            weights[kind] = float(weight)
        except ValueError:
            raise click.BadParameter(f"{text!r} is not of the form shot=2.") from None
    return weights


_repeated = partial(click.option, multiple=True)


@click.command()
@click.argument("videos", metavar="VIDEO...", nargs=-1, required=True)
@click.option(
    "--length",
    type=float,
    metavar="SECONDS",
    help="The most that the reel may last. Without it, the match decides.",
)
@click.option(
    "-o",
    "--output",
    "reel_path",
    metavar="REEL.mp4",
    help="Render the reel here. Without it, the segments are only listed.",
)
@style_option
@_repeated("--events", metavar="FEED", help="An event feed. Repeat it for a line-up file.")
@_repeated(
    "--kickoff",
    "kick_offs",
    metavar="[PERIOD=][PART/]TIME",
    help="Where each period starts, in place of the scoreboard's clock.",
)
@_repeated("--team", "teams", metavar="NAME", help="Keep only this team's events.")
@_repeated("--player", "players", metavar="NAME", help="Keep only this player's events.")
@_repeated(
    "--weight",
    "weights",
    metavar="KIND=N",
    callback=_weights,
    help="Such as shot=2. The usual is 1, and 0 leaves a kind of event out.",
)
@_repeated(
    "--pin",
    "pins",
    metavar="MOMENT",
    help="Put in the incident at 12:30 or in minute 67', or the footage 12:30-12:45. "
    "2/12:30 is in the second video.",
)
@_repeated("--exclude", "excludes", metavar="MOMENT", help="Leave one out, with its replays.")
@_repeated("--features", metavar="FILE.npy", help="For each video, if the style reads such files.")
@json_option
@server_option
def highlights(
    videos: tuple[str, ...], reel_path: str | None, as_json: bool, server: str | None, **asked: Any
) -> None:
    """Choose a match's highlights. Several videos are its parts, in order."""
    with api_at(server) as api, progress_bar() as progress:
        reel = api.highlights(videos, output=reel_path, progress=progress, **asked)
    if as_json:
        output.print_json(reel)
    else:
        output.print_reel(reel)
    output.print_warnings(reel.warnings)
    if reel_path:
        output.print_written(reel, reel_path, as_json)
