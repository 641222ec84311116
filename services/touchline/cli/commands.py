"""The commands and their options."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from touchline.cli import output
from touchline.cli.exits import CleanExits
from touchline.cli.progress import progress_bar
from touchline.cli.resources import KINDS, delete_resource, list_resources
from touchline.settings import Settings

if TYPE_CHECKING:
    from touchline.api.local import LocalApi
    from touchline.client import Client

_json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
_server_option = click.option(
    "--server",
    metavar="HOST:PORT",
    help="Have this server do the work, and upload to it what it lacks. [env: TOUCHLINE_SERVER]",
)


@click.group(cls=CleanExits, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="touchline")
def main() -> None:
    """Highlight reels from soccer broadcasts."""


@main.command()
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
@_json_option
@_server_option
def highlights(
    videos: tuple[str, ...],
    length: float | None,
    reel_path: str | None,
    as_json: bool,
    server: str | None,
) -> None:
    """Choose a match's highlights. Several videos are its parts, in order."""
    with _api(server) as api, progress_bar() as progress:
        reel = api.highlights(videos, length=length, output=reel_path, progress=progress)
    if as_json:
        output.print_json(reel)
    else:
        output.print_reel(reel)
    output.print_warnings(reel.warnings)
    if reel_path:
        output.print_written(reel, reel_path, as_json)


@main.command()
@click.argument("video")
@_json_option
@_server_option
def analyze(video: str, as_json: bool, server: str | None) -> None:
    """Find a video's shots, replays and incidents."""
    with _api(server) as api, progress_bar() as progress:
        timeline = api.analyze_file(video, progress=progress)
    if as_json:
        output.print_json(timeline)
    else:
        output.print_timeline(timeline)
    output.print_warnings(timeline.warnings)


@main.command()
@click.option("--host", metavar="ADDRESS", help="Any but loopback needs TOUCHLINE_TOKEN.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"For gRPC; 0 picks a free one. [default: {Settings.port}]",
)
@_json_option
def serve(host: str | None, port: int | None, as_json: bool) -> None:
    """Serve the gRPC API until interrupted."""
    from touchline.serving.server import running_server

    settings = Settings.from_environment()
    settings = replace(
        settings, host=host or settings.host, port=settings.port if port is None else port
    )
    with suppress(KeyboardInterrupt), running_server(settings) as server:
        output.print_server(server.address, server.metrics_url, as_json)
        server.wait()


@main.command("list")
@click.argument("kind", type=click.Choice(KINDS))
@_json_option
@_server_option
def list_command(kind: str, as_json: bool, server: str | None) -> None:
    """List what is stored."""
    with _api(server) as api:
        found = list_resources(api.call, kind)
    if as_json:
        output.print_json(found)
    else:
        output.print_resources(kind, getattr(found, kind))


@main.command()
@click.argument("name")
@click.option("--force", is_flag=True, help="Delete a match's reels with it.")
@_json_option
@_server_option
def delete(name: str, force: bool, as_json: bool, server: str | None) -> None:
    """Delete something stored, by the name that `list` shows. Your own files are never touched."""
    with _api(server) as api:
        response = delete_resource(api.call, name, force)
    if as_json:
        output.print_json(response)
    else:
        click.echo(f"Deleted {name}.")


@contextmanager
def _api(server: str | None) -> Iterator["LocalApi | Client"]:
    settings = Settings.from_environment()
    if address := settings.server if server is None else server:
        from touchline.client import Client

        with Client(address, token=settings.token, home=settings.home) as client:
            yield client
    else:
        from touchline.api.local import LocalApi

        yield LocalApi(settings)
