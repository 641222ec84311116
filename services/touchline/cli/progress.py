"""Progress on standard error: a bar on a terminal, and a few plain lines anywhere else."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import click

from touchline.work import Progress

_QUIET_SECONDS = 0.3
_LINE_SECONDS = 10


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Work that ends at once shows nothing, and does not wait for `rich` to be imported."""
    started = time.monotonic()
    show: Progress | None = None

    def progress(stage: str, done: float) -> None:
        nonlocal show
        if show is None and time.monotonic() - started > _QUIET_SECONDS:
            show = stack.enter_context(_bar()) if sys.stderr.isatty() else _Lines()
        if show:
            show(stage.capitalize(), done)

    with ExitStack() as stack:
        yield progress


@contextmanager
def _bar() -> Iterator[Progress]:
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn(),
    )
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1)

        def show(stage: str, done: float) -> None:
            if stage != bar.tasks[0].description or done < bar.tasks[0].completed:
                bar.reset(task, description=stage)
            bar.update(task, completed=done)

        yield show


class _Lines:
    def __init__(self) -> None:
        self._printed: dict[str, float] = {}

    def __call__(self, stage: str, done: float) -> None:
        now = time.monotonic()
        if stage not in self._printed or now - self._printed[stage] > _LINE_SECONDS:
            self._printed[stage] = now
            click.echo(f"{stage}: {done:.0%}", err=True)
