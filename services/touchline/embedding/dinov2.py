"""The smallest DINOv2, with Meta's published weights."""

from typing import TYPE_CHECKING

from touchline.embedding.pretrained import PretrainedEncoder, Weights

if TYPE_CHECKING:
    from torch import Tensor
    from transformers import PreTrainedModel

_IMAGENET_MEAN, _IMAGENET_SPREAD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


class Dinov2Encoder(PretrainedEncoder):
    """Gives the class token. Its patches are 14 pixels wide."""

    weights = Weights(
        "facebook/dinov2-small",
        architecture="Dinov2Model",
        folder_setting="TOUCHLINE_DINOV2_FOLDER",
        landmark="embeddings.patch_embeddings.projection.weight",
        landmark_norm=3.3423,
    )

    def _describe(self, model: "PreTrainedModel", pixels: "Tensor") -> "Tensor":
        colours = pixels / 255
        mean, spread = colours.new_tensor([_IMAGENET_MEAN, _IMAGENET_SPREAD])[..., None, None]
        vectors: Tensor = model((colours - mean) / spread).pooler_output
        return vectors
