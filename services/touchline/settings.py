"""Every setting. Each field is read from the variable `TOUCHLINE_<FIELD>`.

This is a plain dataclass because importing a settings library takes longer than choosing a reel
from a stored analysis.
"""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self

from touchline.errors import InvalidArgumentError


def _folder(text: str) -> Path:
    return Path(text).expanduser().absolute()


def _default_home() -> Path:
    return _folder(os.environ.get("XDG_DATA_HOME") or "~/.local/share") / "touchline"


def _whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and lowest <= int(text) <= highest):
            raise ValueError(f"a whole number from {lowest} to {highest}")
        return int(text)

    return parse


def _token(text: str) -> str:
    if len(text) < 16 or not all("!" <= character <= "~" for character in text):
        raise ValueError("at least 16 ASCII characters with no spaces")
    return text


def _endpoint(text: str) -> str:
    scheme, _, host = text.rstrip("/").partition("://")
    if scheme not in ("http", "https") or not host or set(host) & set("/@?#"):
        raise ValueError("a URL with no path, such as https://s3.example.com:9000")
    return f"{scheme}://{host}"


def _bucket_prefix(text: str) -> str:
    prefix = text.strip().rstrip("/")
    if not prefix.startswith("s3://") or {"", ".", ".."} & set(prefix.split("/")[2:]):
        raise ValueError("of the form s3://bucket/prefix")
    return prefix + "/"


def _bucket_prefixes(text: str) -> tuple[str, ...]:
    return tuple(_bucket_prefix(prefix) for prefix in text.split(","))


_port = _whole_number(0, 65535)


@dataclass(frozen=True)
class Settings:
    home: Path = field(default_factory=_default_home, metadata={"parse": _folder})
    """Holds the embedded store, locks, scratch files and remembered checksums."""
    encoder_folder: Path | None = field(default=None, metadata={"parse": _folder})
    """A copy of the encoder's files, for a machine that cannot reach the model hub."""
    siglip_folder: Path | None = field(default=None, metadata={"parse": _folder})
    dinov2_folder: Path | None = field(default=None, metadata={"parse": _folder})

    server: str = ""
    """The `HOST:PORT` that the command line calls, instead of working in its own process."""
    token: str = field(default="", repr=False, metadata={"parse": _token})
    """What the server asks of its callers, and what the command line presents."""

    host: str = "127.0.0.1"
    port: int = field(default=50051, metadata={"parse": _port})
    http_port: int = field(default=0, metadata={"parse": _port})
    """Where the metrics are. A port of 0 means any free one."""
    running_jobs: int = field(default=4, metadata={"parse": _whole_number(1, 256)})

    store: str = field(default="", metadata={"parse": _bucket_prefix})
    """A bucket prefix to use in place of the embedded store."""
    import_prefixes: tuple[str, ...] = field(default=(), metadata={"parse": _bucket_prefixes})
    output_prefixes: tuple[str, ...] = field(default=(), metadata={"parse": _bucket_prefixes})
    s3_endpoint: str = field(default="", metadata={"parse": _endpoint})
    s3_region: str = ""
    s3_access_key: str = field(default="", repr=False)
    s3_secret_key: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        if (self.store or self.import_prefixes or self.output_prefixes) and not self.s3_endpoint:
            raise InvalidArgumentError(
                "A bucket is configured but not its service; set TOUCHLINE_S3_ENDPOINT."
            )

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> Self:
        values: dict[str, Any] = {}
        for setting in fields(cls):
            variable = f"TOUCHLINE_{setting.name.upper()}"
            if text := environment.get(variable):
                try:
                    values[setting.name] = setting.metadata.get("parse", str)(text)
                except ValueError as expected:
                    raise InvalidArgumentError(f"{variable} must be {expected}.") from None
        return cls(**values)

    @property
    def scratch(self) -> Path:
        return self.home / "scratch"
