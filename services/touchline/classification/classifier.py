"""What every classifier does."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Protocol

from touchline.errors import InvalidArgumentError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Clip:
    """The frames that a classifier sees."""

    pictures: "NDArray[np.uint8]"
    """RGB, as (frames, 224, 224, 3), squeezed from any shape."""
    times: tuple[float, ...]
    """Of each frame, in its video. A short clip repeats frames, and a still has only 0."""


class Certainty(StrEnum):
    SURE = "sure"
    UNSURE = "unsure"
    NOT_SOCCER = "not_soccer"


@dataclass(frozen=True)
class Verdict:
    probabilities: dict[str, float]
    """For every label, best first. They sum to 1."""
    certainty: Certainty

    @property
    def label(self) -> str:
        return next(iter(self.probabilities))


class Method(StrEnum):
    CHEFER = "chefer"
    CHEFER_T = "chefer-t"
    """As published, with frame weights that all come out near 1."""
    FOCUSED = "focused"
    """With frame weights that tell the frames apart."""


@dataclass(frozen=True)
class Attribution:
    label: str
    method: Method
    maps: "NDArray[np.float32]"
    """From 0 to 1, as (frames, rows, columns) of patches, with the frame weights multiplied in."""
    frame_weights: "NDArray[np.float32]"
    """From 0 to 1. The greatest is 1."""


class Classifier(Protocol):
    @property
    def labels(self) -> tuple[str, ...]: ...

    def classify(self, clips: Sequence[Clip]) -> list[Verdict]:
        """A clip's verdict does not depend on the others in the batch."""

    def explain(self, clip: Clip, label: str | None, method: Method) -> tuple[Verdict, Attribution]:
        """With no label, it explains the best one."""


def label_meant(typed: str, labels: Sequence[str]) -> str:
    """Whatever its case, and whatever joins its words."""

    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, text.casefold()))

    for alike in (str, letters):
        if found := [label for label in labels if alike(label) == alike(typed)]:
            return found[0]
    raise InvalidArgumentError(
        f"This model has no label {typed[:80]!r}; give one of: {', '.join(labels)}."
    )
