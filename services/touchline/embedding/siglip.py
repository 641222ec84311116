"""SigLIP 2's picture encoder, with Google's published weights."""

import math
import threading
from contextlib import suppress
from logging import ERROR
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from touchline.errors import FailedPreconditionError, TouchlineError

if TYPE_CHECKING:
    from transformers import SiglipVisionModel

MODEL = "google/siglip2-base-patch16-224"

_FILES = ("config.json", "model.safetensors")
# The heads in `analysis` only make sense of this model's vectors, so others are turned away.
_PATCH_WEIGHTS_NORM = 13.4468
_BATCH = 16


class SiglipEncoder:
    """Loads its weights on first use, from the Hugging Face hub or a folder that holds a copy."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._model: SiglipVisionModel | None = None

    def warm_up(self) -> None:
        def load_quietly() -> None:
            with suppress(TouchlineError):  # `embed` tries again, and has a caller to tell
                self._loaded()

        if self._model is None:
            threading.Thread(target=load_quietly, daemon=True).start()

    def embed(self, pictures: NDArray[np.uint8]) -> NDArray[np.float32]:
        """The pictures' sides are multiples of 16, and the cost grows with their area."""
        model = self._loaded()
        import torch

        vectors = []
        with torch.inference_mode():
            for batch in torch.split(torch.tensor(pictures), _BATCH):
                pixels = batch.to(model.device).permute(0, 3, 1, 2) / 127.5 - 1
                vectors.append(model(pixels, interpolate_pos_encoding=True).pooler_output)
            return torch.nn.functional.normalize(torch.cat(vectors)).cpu().numpy()

    def _loaded(self) -> "SiglipVisionModel":
        with self._lock:
            if self._model is None:
                self._model = _load(self._folder or _downloaded())
            return self._model


def _downloaded() -> Path:
    """The model's folder in the hub's cache. Once it is there, the hub is never called again."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    paths = [try_to_load_from_cache(MODEL, name) for name in _FILES]
    if not all(isinstance(path, str) for path in paths):
        try:
            paths = [hf_hub_download(MODEL, name) for name in _FILES]
        except Exception as error:  # the hub's client raises its HTTP library's errors too
            raise FailedPreconditionError(
                f"The model {MODEL} could not be downloaded; check the network and the free disk "
                "space, or set TOUCHLINE_ENCODER_FOLDER to a copy of it."
            ) from error
    return Path(str(paths[0])).parent


def _load(folder: Path) -> "SiglipVisionModel":
    import torch
    from safetensors import SafetensorError
    from transformers import SiglipVisionModel
    from transformers.utils import logging

    logging.set_verbosity(ERROR)  # it would list the text tower, left out on purpose
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    wrong_model = FailedPreconditionError(
        f"The encoder's folder does not hold {MODEL}; copy that model's {' and '.join(_FILES)} "
        "into it."
    )
    try:
        model = SiglipVisionModel.from_pretrained(
            folder, use_safetensors=True, local_files_only=True
        )
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        raise wrong_model from error
    norm = float(model.get_parameter("embeddings.patch_embedding.weight").detach().norm())
    if not math.isclose(norm, _PATCH_WEIGHTS_NORM, rel_tol=1e-3):
        raise wrong_model
    return torch.nn.Module.cuda(model) if torch.cuda.is_available() else model
