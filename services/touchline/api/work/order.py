"""What a reel is to be made from. It stands apart so that placing an order imports no decoder."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReelOrder:
    name: str
    match: str
    parts: tuple[str, ...]
    length: float | None
    render: bool
    output_uri: str
