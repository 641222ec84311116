"""What the encoders with published weights share: finding, checking and loading them lazily."""

import math
import threading
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from logging import ERROR
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

import numpy as np
from numpy.typing import NDArray

from touchline.errors import FailedPreconditionError, TouchlineError

if TYPE_CHECKING:
    from torch import Tensor
    from transformers import PreTrainedModel

_BATCH = 16


@dataclass(frozen=True)
class Weights:
    model: str
    """Its name on the Hugging Face hub."""
    architecture: str
    """Its class in `transformers`."""
    folder_setting: str
    landmark: str
    landmark_norm: float
    """Whatever was fitted to these weights makes no sense of others, so one tensor is checked."""
    files: tuple[str, ...] = ("config.json", "model.safetensors")

    def located(self, folder: Path | None) -> Path:
        return folder or _downloaded(self)

    def check_landmark(self, tensor: "Tensor") -> None:
        if not math.isclose(float(tensor.detach().norm()), self.landmark_norm, rel_tol=1e-3):
            raise self.not_in_folder()

    def not_in_folder(self) -> FailedPreconditionError:
        return FailedPreconditionError(
            f"The encoder's folder does not hold {self.model}; copy that model's "
            f"{' and '.join(self.files)} into it."
        )


class PretrainedEncoder(ABC):
    """Loads its weights on first use, from the Hugging Face hub or a folder that holds a copy."""

    weights: ClassVar[Weights]

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._model: PreTrainedModel | None = None

    def warm_up(self) -> None:
        def load_quietly() -> None:
            with suppress(TouchlineError):  # `embed` tries again, and has a caller to tell
                self._loaded()

        if self._model is None:
            threading.Thread(target=load_quietly, daemon=True).start()

    def embed(self, pictures: NDArray[np.uint8]) -> NDArray[np.float32]:
        """The pictures' sides are whole numbers of patches, and the cost grows with their area."""
        model = self._loaded()
        import torch

        with torch.inference_mode():
            vectors = [
                self._describe(model, batch.to(model.device).permute(0, 3, 1, 2))
                for batch in torch.split(torch.tensor(pictures), _BATCH)
            ]
            return torch.nn.functional.normalize(torch.cat(vectors)).cpu().numpy()

    @abstractmethod
    def _describe(self, model: "PreTrainedModel", pixels: "Tensor") -> "Tensor":
        """A vector for each picture, from bytes of shape (count, 3, height, width)."""

    def _loaded(self) -> "PreTrainedModel":
        with self._lock:
            if self._model is None:
                model = load_pretrained(self.weights, self._folder)
                self.weights.check_landmark(model.get_parameter(self.weights.landmark))
                self._model = model
            return self._model


def _downloaded(weights: Weights) -> Path:
    """The model's folder in the hub's cache. Once it is there, the hub is never called again."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    paths = [try_to_load_from_cache(weights.model, name) for name in weights.files]
    if not all(isinstance(path, str) for path in paths):
        try:
            paths = [hf_hub_download(weights.model, name) for name in weights.files]
        except Exception as error:  # the hub's client raises its HTTP library's errors too
            raise FailedPreconditionError(
                f"The model {weights.model} could not be downloaded; check the network and the "
                f"free disk space, or set {weights.folder_setting} to a copy of it."
            ) from error
    return Path(str(paths[0])).parent


def load_pretrained(weights: Weights, folder: Path | None) -> "PreTrainedModel":
    import torch
    import transformers
    from safetensors import SafetensorError
    from transformers.utils import logging

    logging.set_verbosity(ERROR)  # it would list a text tower, left out on purpose
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    folder = weights.located(folder)
    try:
        model: PreTrainedModel = getattr(transformers, weights.architecture).from_pretrained(
            folder, use_safetensors=True, local_files_only=True
        )
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        raise weights.not_in_folder() from error
    return torch.nn.Module.cuda(model) if torch.cuda.is_available() else model
