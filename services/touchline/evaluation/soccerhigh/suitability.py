"""Which inputs a style can work from, which follows from its encoder."""

from touchline.embedding.catalog import ENCODERS
from touchline.errors import InvalidArgumentError
from touchline.evaluation.soccerhigh.dataset import Inputs, default_inputs
from touchline.media.source import Folder


def inputs_for(encoder: str, asked: Inputs | None, folder: Folder, split: str) -> Inputs:
    usable = _usable(encoder)
    inputs = asked or (usable[0] if encoder else default_inputs(folder, split))
    if inputs not in usable:
        raise InvalidArgumentError(
            f"This style cannot work from {inputs}; choose {' or '.join(usable)} as its inputs, "
            "or another style."
        )
    return inputs


def _usable(encoder: str) -> list[Inputs]:
    if not encoder:
        return [Inputs.VIDEO, Inputs.EVENTS_AND_CAMERAS, Inputs.CAMERAS]
    if encoder not in ENCODERS:  # it was fitted to features that only files can give
        return [Inputs.FEATURES]
    return [Inputs.VIDEO, Inputs.FEATURES]
