"""`python -m touchline.demo [VIDEO]`: a match goes to a real server, and a reel comes back."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from touchline.cli.progress import progress_bar
from touchline.demo.match import draw_match
from touchline.storage.disk import replacing

_TOUCHLINE = (sys.executable, "-m", "touchline.cli")


@click.command()
@click.argument("video", required=False, type=click.Path(exists=True, dir_okay=False))
@click.option("--folder", type=Path, default="out", help="Where the reel goes.")
def main(video: str | None, folder: Path) -> None:
    """Make a reel of VIDEO, or of a match that Touchline draws, through a server of its own."""
    folder.mkdir(parents=True, exist_ok=True)
    click.echo("Starting a server.")
    with _touchline_with_its_own_store() as environment:
        serve = [*_TOUCHLINE, "serve", "--port", "0", "--json"]
        with _running(serve, environment, stdout=subprocess.PIPE) as server:
            video = video or str(_drawn(folder / "match.mp4"))
            assert server.stdout is not None
            if not (ready := server.stdout.readline()):
                sys.exit(server.wait() or 1)  # it has said why
            options = ["--server", json.loads(ready)["address"], "-o", str(folder / "reel.mp4")]
            click.echo(f"$ touchline highlights {' '.join(options)} {video}")
            with _running([*_TOUCHLINE, "highlights", *options, "--", video], environment) as job:
                status = job.wait()
    click.echo("The server has stopped.")
    sys.exit(status)


def _drawn(path: Path) -> Path:
    with progress_bar() as progress, replacing(path) as draft:
        draw_match(draft, progress=progress)
    return path


@contextmanager
def _touchline_with_its_own_store() -> Iterator[dict[str, str]]:
    """An environment in which nothing that the user has configured or stored is touched."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("TOUCHLINE_") or name == "TOUCHLINE_ENCODER_FOLDER"
    }
    with tempfile.TemporaryDirectory(prefix="touchline-demo-") as home:
        yield kept | {"TOUCHLINE_HOME": home}


@contextmanager
def _running(
    command: list[str], environment: dict[str, str], stdout: int | None = None
) -> Iterator[subprocess.Popen[bytes]]:
    process = subprocess.Popen(command, env=environment, stdout=stdout)
    try:
        yield process
    finally:
        process.terminate()
        process.communicate()


if __name__ == "__main__":
    main()
