"""The `touchline` command. Each command imports what it needs, so that all start quickly."""

from touchline.cli.commands import main

__all__ = ["main"]
