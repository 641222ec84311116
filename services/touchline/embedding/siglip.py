"""SigLIP 2's picture encoder, with Google's published weights."""

from typing import TYPE_CHECKING

from touchline.embedding.pretrained import PretrainedEncoder, Weights

if TYPE_CHECKING:
    from torch import Tensor
    from transformers import PreTrainedModel

MODEL = "google/siglip2-base-patch16-224"


class SiglipEncoder(PretrainedEncoder):
    """Its patches are 16 pixels wide."""

    weights = Weights(
        MODEL,
        architecture="SiglipVisionModel",
        folder_setting="TOUCHLINE_ENCODER_FOLDER",
        landmark="embeddings.patch_embedding.weight",
        landmark_norm=13.4468,
    )

    def _describe(self, model: "PreTrainedModel", pixels: "Tensor") -> "Tensor":
        vectors: Tensor = model(pixels / 127.5 - 1, interpolate_pos_encoding=True).pooler_output
        return vectors
