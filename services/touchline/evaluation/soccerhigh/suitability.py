"""Which inputs a style can work from."""

from typing import Any, Protocol, runtime_checkable

from numpy.typing import NDArray

from touchline.embedding.catalog import ENCODERS
from touchline.errors import InvalidArgumentError
from touchline.evaluation.soccerhigh.dataset import Inputs, default_inputs
from touchline.media.source import Folder
from touchline.summarization.style import Style
from touchline.timeline import Segment


@runtime_checkable
class Proposer(Protocol):
    """A style that needs nothing but features, as the paper's model does."""

    def propose(self, features: NDArray[Any], part: int) -> list[Segment]: ...


def inputs_for(style: Style, asked: Inputs | None, folder: Folder, split: str) -> Inputs:
    usable = _usable(style)
    inputs = asked or (usable[0] if style.encoder else default_inputs(folder, split))
    if inputs not in usable:
        raise InvalidArgumentError(
            f"This style cannot work from {inputs}; choose {' or '.join(usable)} as its inputs, "
            "or another style."
        )
    return inputs


def _usable(style: Style) -> list[Inputs]:
    if not style.encoder:
        return [Inputs.VIDEO, Inputs.EVENTS_AND_CAMERAS, Inputs.CAMERAS]
    if style.encoder not in ENCODERS:  # it was fitted to features that only files can give
        return [Inputs.FEATURES]
    return [Inputs.VIDEO, Inputs.FEATURES] if isinstance(style, Proposer) else [Inputs.VIDEO]
