"""What the commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from touchline.settings import Settings

if TYPE_CHECKING:
    from touchline.api.local import LocalApi
    from touchline.client import Client

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
server_option = click.option(
    "--server",
    metavar="HOST:PORT",
    help="Have this server do the work, and upload to it what it lacks. [env: TOUCHLINE_SERVER]",
)


style_option = click.option(
    "--style",
    default="",
    metavar="NAME|PATH",
    help="default, league (non-commercial), a trained style's name or file, or a checkpoint.",
)


@contextmanager
def api_at(server: str | None) -> Iterator["LocalApi | Client"]:
    settings = Settings.from_environment()
    if address := settings.server if server is None else server:
        from touchline.client import Client

        with Client(address, token=settings.token, home=settings.home) as client:
            yield client
    else:
        from touchline.api.local import LocalApi

        yield LocalApi(settings)
