"""Array types and small helpers that the detectors share."""

from collections.abc import Iterable
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from touchline.timeline import Span

Floats = NDArray[np.float32]
Times = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]


def runs(mask: Mask) -> list[slice]:
    """Each unbroken stretch of true values."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False))
    return [slice(int(a), int(b)) for a, b in zip(edges[::2], edges[1::2], strict=True)]


def within(times: Times, span: Span) -> slice:
    """The part of rising `times` that falls in `span`."""
    return slice(int(np.searchsorted(times, span.start)), int(np.searchsorted(times, span.end)))


def merged(spans: Iterable[Span]) -> list[Span]:
    """The same time, as spans that are in order and apart."""
    result: list[Span] = []
    for span in sorted(spans, key=lambda span: span.start):
        if result and span.start <= result[-1].end:
            result[-1] = Span(result[-1].start, max(result[-1].end, span.end))
        else:
            result.append(span)
    return result


def load_weights(name: str) -> dict[str, Floats]:
    """One of the small fitted models that ship in `models/`."""
    with files(__package__).joinpath("models", f"{name}.npz").open("rb") as file:
        return dict(np.load(file))
