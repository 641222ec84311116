"""What a request to align, train or evaluate means, worked out before any video is read."""

from typing import TYPE_CHECKING

from touchline.embedding.catalog import ENCODERS, check_encoder
from touchline.errors import InvalidArgumentError
from touchline.media.source import Folder
from touchline.storage.collection import check_id
from touchline.summarization.brief import Brief
from touchline.summarization.styles.catalog import BUILT_IN, MODELS, SIGNALS, TRANSFORMER
from touchline.summarization.styles.transformer.recipe import AUTHORS, Recipe
from touchline.v1.alignment_pb2 import AlignReelRequest
from touchline.v1.evaluation_pb2 import EvaluateSoccerHighRequest
from touchline.v1.style_pb2 import TrainStyleRequest

if TYPE_CHECKING:
    from touchline.evaluation.soccerhigh.dataset import Inputs

PAPER_METHOD = "paper"
METHODS = ("touchline", PAPER_METHOD)
TRAINING_SPLIT, VALIDATION_SPLIT = "train", "validation"

Task = AlignReelRequest | TrainStyleRequest | EvaluateSoccerHighRequest


def check_request(request: Task) -> None:
    match request:
        case AlignReelRequest():
            check_choice("method", request.method, METHODS)
        case TrainStyleRequest():
            _check_training(request)
        case EvaluateSoccerHighRequest():
            inputs_named(request.inputs)
            Brief(length_of(request))
            if request.predictions and (request.style or request.inputs or length_of(request)):
                raise InvalidArgumentError(
                    "Predictions are scored as they are; give them, or a style with its inputs "
                    "and length, but not both."
                )


def length_of(request: EvaluateSoccerHighRequest) -> float | None:
    return request.length if request.HasField("length") else None


def recipe_of(request: TrainStyleRequest) -> Recipe:
    return Recipe(**{field.name: value for field, value in request.recipe.ListFields()})


def encoder_to_train(request: TrainStyleRequest, inputs: str) -> str:
    if request.model != TRANSFORMER:
        return ""
    return AUTHORS if inputs == "features" else request.encoder or ENCODERS[0]


def inputs_to_train(folder: Folder, request: TrainStyleRequest) -> "Inputs":
    from touchline.evaluation.soccerhigh.dataset import Inputs, default_inputs

    transformer = request.model == TRANSFORMER
    inputs = inputs_named(request.inputs)
    if inputs is None and transformer:
        return Inputs.VIDEO if request.encoder else Inputs.FEATURES
    inputs = inputs or default_inputs(folder, TRAINING_SPLIT)
    if inputs != Inputs.VIDEO and transformer != (inputs == Inputs.FEATURES):
        raise InvalidArgumentError(
            f"The {request.model or SIGNALS} model cannot learn from {inputs}; give video or "
            f"{'features' if transformer else 'labels'} as its inputs."
        )
    return inputs


def split_of(request: EvaluateSoccerHighRequest) -> str:
    return request.split or VALIDATION_SPLIT


def splits_to_train(folder: Folder, request: TrainStyleRequest) -> list[str]:
    """Only the paper's schedule looks at the validation games."""
    validates = request.model == TRANSFORMER and f"{VALIDATION_SPLIT}.txt" in folder
    return [TRAINING_SPLIT, VALIDATION_SPLIT] if validates else [TRAINING_SPLIT]


def files_to_train(folder: Folder, request: TrainStyleRequest) -> list[str]:
    from touchline.alignment.pairs import pair_reels
    from touchline.evaluation.soccerhigh.dataset import files_needed, is_soccerhigh

    if is_soccerhigh(folder):
        inputs, splits = inputs_to_train(folder, request), splits_to_train(folder, request)
        return [
            p for split in splits for p in files_needed(folder, split, inputs, request.backbone)
        ]
    if request.inputs not in ("", "video") or request.backbone:
        raise InvalidArgumentError(
            "Inputs and a backbone are chosen only for SoccerHigh's layout, and this folder has "
            "no train.txt; leave them out."
        )
    return [path for pair in pair_reels(folder) for path in pair.files]


def files_to_evaluate(
    folder: Folder, request: EvaluateSoccerHighRequest, encoder: str
) -> list[str]:
    from touchline.evaluation.soccerhigh.dataset import files_needed
    from touchline.evaluation.soccerhigh.suitability import inputs_for

    split, asked = split_of(request), inputs_named(request.inputs)
    inputs = None if request.predictions else inputs_for(encoder, asked, folder, split)
    return files_needed(folder, split, inputs, request.backbone)


def _check_training(request: TrainStyleRequest) -> None:
    check_choice("model", request.model, MODELS)
    inputs_named(request.inputs)
    recipe_of(request)
    if request.style_id:
        check_id("a style's name", request.style_id, built_in=BUILT_IN)
    if request.encoder:
        check_encoder(request.encoder)
    own = [field.name for field, _ in request.recipe.ListFields() if field.name != "seed"]
    own += ["encoder"] * bool(request.encoder)
    if own and request.model != TRANSFORMER:
        raise InvalidArgumentError(
            f"Only the transformer takes {own[0]}; choose that model, or leave it out."
        )


def inputs_named(name: str) -> "Inputs | None":
    from touchline.evaluation.soccerhigh.dataset import Inputs

    check_choice("inputs", name, tuple(Inputs))
    return Inputs(name) if name else None


def check_choice(field: str, value: str, choices: tuple[str, ...]) -> None:
    if value and value not in choices:
        raise InvalidArgumentError(
            f"{value[:80]!r} cannot be the {field}; give one of: {', '.join(choices)}."
        )
