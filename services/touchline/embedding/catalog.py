"""The encoders by name. Importing this loads neither numpy nor torch."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from touchline.errors import InvalidArgumentError

if TYPE_CHECKING:
    from touchline.embedding.encoder import Encoder

ENCODERS = ("siglip2", "dinov2")


def check_encoder(name: str) -> None:
    if name not in ENCODERS:
        raise InvalidArgumentError(f"There is no encoder {name!r}; use {' or '.join(ENCODERS)}.")


class Encoders:
    """Holds one of each encoder, made when it is first asked for."""

    def __init__(
        self, siglip_folder: Path | None = None, dinov2_folder: Path | None = None
    ) -> None:
        self._siglip_folder, self._dinov2_folder = siglip_folder, dinov2_folder
        self._lock = threading.Lock()
        self._made: dict[str, Encoder] = {}

    def __call__(self, name: str) -> "Encoder":
        check_encoder(name)
        with self._lock:
            if name not in self._made:
                self._made[name] = self._make(name)
            return self._made[name]

    def _make(self, name: str) -> "Encoder":
        from touchline.embedding.dinov2 import Dinov2Encoder
        from touchline.embedding.siglip import SiglipEncoder

        if name == "dinov2":
            return Dinov2Encoder(self._dinov2_folder)
        return SiglipEncoder(self._siglip_folder)
