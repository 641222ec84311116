"""How a command ends when it fails or is interrupted."""

import os
import signal
from contextlib import suppress
from types import FrameType
from typing import Any

import click

from touchline.cli.tables import printable
from touchline.errors import TouchlineError

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_STANDARD_ERROR = 2
_CLEAR_LINE = b"\r\x1b[K"


class CleanExits(click.Group):
    """An error is one sentence. A signal to stop unwinds the stack, so that everything tidies."""

    def invoke(self, context: click.Context) -> Any:
        for number in _STOP_SIGNALS:
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                signal.signal(number, _interrupt)
        try:
            return super().invoke(context)
        except TouchlineError as error:
            raise click.ClickException(printable(str(error))) from None
        except KeyboardInterrupt as interrupt:
            click.echo("Cancelled.", err=True)
            context.exit(128 + interrupt.args[0] if interrupt.args else 130)


def _interrupt(number: int, frame: FrameType | None) -> None:
    for stop_signal in _STOP_SIGNALS:  # a second one would break off the tidying
        signal.signal(stop_signal, signal.SIG_IGN)
    _say_stopping()
    raise KeyboardInterrupt(number)


def _say_stopping() -> None:
    """Running tasks take seconds to finish. The signal may have caught `sys.stderr` mid-write."""
    over_the_bar = _CLEAR_LINE if os.isatty(_STANDARD_ERROR) else b""
    with suppress(OSError):  # after a hang-up there is no terminal
        os.write(_STANDARD_ERROR, over_the_bar + b"Stopping...\n")
