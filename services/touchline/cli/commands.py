"""The commands and their options."""

from contextlib import suppress
from dataclasses import replace

import click

from touchline.cli import output
from touchline.cli.clips import classify
from touchline.cli.exits import CleanExits
from touchline.cli.highlights import highlights
from touchline.cli.learning import align, evaluate, train
from touchline.cli.options import api_at, json_option, server_option
from touchline.cli.progress import progress_bar
from touchline.cli.resources import KINDS, delete_resource, list_resources, print_resources
from touchline.settings import Settings


@click.group(cls=CleanExits, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="touchline")
def main() -> None:
    """Highlight reels from soccer broadcasts, and what their clips show."""


for _command in (highlights, classify, align, train, evaluate):
    main.add_command(_command)


@main.command()
@click.argument("video")
@json_option
@server_option
def analyze(video: str, as_json: bool, server: str | None) -> None:
    """Find a video's shots, replays, score and events."""
    with api_at(server) as api, progress_bar() as progress:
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
@json_option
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
@json_option
@server_option
def list_command(kind: str, as_json: bool, server: str | None) -> None:
    """List what is stored."""
    with api_at(server) as api:
        found = list_resources(api.call, kind)
    if as_json:
        output.print_json(found)
    else:
        print_resources(kind, getattr(found, kind))


@main.command()
@click.argument("name")
@click.option("--force", is_flag=True, help="Delete a match's reels with it.")
@json_option
@server_option
def delete(name: str, force: bool, as_json: bool, server: str | None) -> None:
    """Delete something stored, by the name that `list` shows. Your own files are never touched."""
    with api_at(server) as api:
        response = delete_resource(api.call, name, force)
    if as_json:
        output.print_json(response)
    else:
        click.echo(f"Deleted {name}.")
