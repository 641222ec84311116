"""SigLIP as the SoccerLens paper runs it: the frames' mean vector against the bare labels."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import normalize

from touchline.classification.classifier import Verdict
from touchline.classification.labels import LABELS
from touchline.classification.networks.readout import softmax_verdict
from touchline.classification.networks.siglip import pretrained_tower
from touchline.classification.networks.tower import Trace
from touchline.classification.networks.tower_classifier import TowerClassifier
from touchline.embedding.pretrained import Weights, load_pretrained

SIGLIP = Weights(
    "google/siglip-base-patch16-224",
    architecture="SiglipModel",
    folder_setting="TOUCHLINE_SIGLIP_FOLDER",
    landmark="embeddings.patch_embedding.weight",
    landmark_norm=12.9978,
    files=("config.json", "model.safetensors", "tokenizer.json"),
)
_PROMPT_TOKENS = 64


@dataclass(frozen=True)
class ZeroShot:
    prompts: Tensor
    """A vector for each label."""
    logit_scale: float
    labels: tuple[str, ...] = LABELS

    def cosines(self, vectors: Tensor) -> Tensor:
        return normalize(self.prompts) @ normalize(vectors.mean(0), dim=0)

    def verdict(self, vectors: Tensor) -> Verdict:
        """The paper ranks by cosine alone. SigLIP's own scale changes no rank."""
        return softmax_verdict(self.logit_scale * self.cosines(vectors))

    def target(self, vectors: Tensor, label: str, trace: Trace) -> Tensor:
        return self.cosines(vectors)[LABELS.index(label)]


def load_zero_shot(folder: Path | None) -> TowerClassifier:
    return TowerClassifier(pretrained_tower(SIGLIP, folder), _readout(folder))


@cache
def _readout(folder: Path | None) -> ZeroShot:
    """The text tower is dropped once it has read the labels."""
    from transformers import TokenizersBackend

    try:
        tokenizer = TokenizersBackend(  # type: ignore[no-untyped-call]
            tokenizer_file=str(SIGLIP.located(folder) / "tokenizer.json"), pad_token="</s>"
        )
    except Exception as error:  # the tokenizers library raises no narrower class
        raise SIGLIP.not_in_folder() from error
    tokens = tokenizer(list(LABELS), padding="max_length", max_length=_PROMPT_TOKENS).input_ids
    model: Any = load_pretrained(SIGLIP, folder)
    with torch.no_grad():
        prompts = model.text_model(torch.tensor(tokens, device=model.device)).pooler_output
        return ZeroShot(prompts, float(model.logit_scale.exp()))
