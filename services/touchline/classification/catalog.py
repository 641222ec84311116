"""The classifiers by name. Importing this loads neither numpy nor torch."""

from collections.abc import Sequence
from pathlib import Path

from touchline.classification.classifier import Classifier
from touchline.classification.heads.settings import FRAMES
from touchline.errors import InvalidArgumentError
from touchline.media.source import Source

PAPER_FRAMES = 30

_WEIGHTS = {
    "default": ((0, 1), "none, or one file that `touchline train classifier` wrote"),
    "siglip": ((0,), "none"),
    "matchvision": ((1,), "pretrained_classification.pth from Homie0609/UniSoccer"),
    "soccermaster": ((2,), "backbone.pt and CaptionClassification.pt from xleprime/SoccerMaster"),
}
MODELS = tuple(_WEIGHTS)


def check_model(model: str) -> None:
    if model not in MODELS:
        raise InvalidArgumentError(
            f"There is no model {model[:80]!r}; use one of: {', '.join(MODELS)}."
        )


def check_weights(model: str, count: int) -> None:
    check_model(model)
    counts, wanted = _WEIGHTS[model]
    if count not in counts:
        given = {0: "no file", 1: "one file"}.get(count, f"{count} files")
        raise InvalidArgumentError(f"The {model} model got {given} of weights; give {wanted}.")


def frames_for(model: str) -> int:
    return FRAMES if model == "default" else PAPER_FRAMES


def load_classifier(
    model: str,
    weights: Sequence[Source],
    *,
    siglip2_folder: Path | None = None,
    siglip_folder: Path | None = None,
) -> Classifier:
    """Checkpoints are read on every call. Google's towers are loaded once, and shared."""
    check_weights(model, len(weights))
    if model == "default":
        from touchline.classification.networks.headed import load_headed

        return load_headed(weights[0] if weights else None, siglip2_folder)
    if model == "siglip":
        from touchline.classification.networks.zero_shot import load_zero_shot

        return load_zero_shot(siglip_folder)
    from touchline.classification.networks.published import PUBLISHED, load_published

    return load_published(PUBLISHED[model], weights, remedy=f"give {_WEIGHTS[model][1]}")
