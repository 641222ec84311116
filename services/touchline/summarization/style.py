"""A style offers footage and says what each piece is worth. It does not fit a length."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from touchline.timeline import Event, Segment, Span, Timeline

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Part:
    """One video of a match."""

    timeline: Timeline
    features: "NDArray[Any] | None" = None
    """Two vectors a second, for a style that names an encoder."""


@dataclass(frozen=True)
class Offer(Span):
    """Cleanly cut footage. Offers may overlap, and a reel pays only for what one adds."""

    part: int
    worth: float
    """From 0 to 1."""
    event: Event | None = None
    """What it tells. Left out, it is worked out from the timeline."""
    extra: bool = False
    """Whether it makes sense only once the event's own moment is in the reel."""


class Style(Protocol):
    @property
    def encoder(self) -> str:
        """Whose features it reads; empty if it reads only the timeline."""

    def offers(self, parts: Sequence[Part]) -> list[Offer]: ...

    def least_worth(self, best: float) -> float:
        """What earns a place in a reel of no set length, whose best offer is worth `best`."""


@dataclass(frozen=True)
class Example:
    """A match, and what its editor kept."""

    name: str
    parts: Sequence[Part]
    kept: Sequence[Segment]


@dataclass(frozen=True)
class Fitted:
    """A trained style, as it is stored."""

    model: str
    tensors: "Mapping[str, NDArray[Any]]"
    settings: Mapping[str, Any]
    """Plain JSON: whatever else the model needs to be built again."""
    scores: Mapping[str, float]
    """On matches that it was not fitted to. Empty if there were too few to hold any out."""
