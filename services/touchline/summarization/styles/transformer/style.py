"""A fitted network, proposing shots for a benchmark or offering them to a reel."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import torch

from touchline.errors import InvalidArgumentError
from touchline.storage.weights import MisfitError
from touchline.summarization.cutting import SHORTEST_FRAGMENT_SECONDS, Cutter
from touchline.summarization.style import Fitted, Offer, Part
from touchline.summarization.styles.transformer.features import Features, features_of
from touchline.summarization.styles.transformer.intervals import THRESHOLD, Heads, decode, suppress
from touchline.summarization.styles.transformer.recipe import FRAME_RATE, Recipe
from touchline.summarization.styles.transformer.weights import load_network
from touchline.timeline import Segment, Span, Timeline, shot_index_at

_RESERVE_WORTH = math.nextafter(THRESHOLD, 0)
_RESERVE_REACH_SECONDS = (1.5, 10)  # offsets are learnt only on kept frames, so may be wild


class TransformerStyle:
    def __init__(self, fitted: Fitted, *, reshaped_offsets: bool = False) -> None:
        """`reshaped_offsets` makes `propose` decode as the authors' code does, slip and all."""
        try:
            self.encoder: str = fitted.settings["encoder"]
            self._recipe = Recipe(**fitted.settings["recipe"])
            if not self.encoder or not isinstance(self.encoder, str):
                raise MisfitError("it names no encoder")
            tensors = {key: torch.tensor(value) for key, value in fitted.tensors.items()}
            self._network = load_network(tensors)
        except (MisfitError, InvalidArgumentError, KeyError, TypeError) as error:
            cause = error if isinstance(error, MisfitError) else "its settings cannot be read"
            raise InvalidArgumentError(
                f"The style is damaged ({cause}); copy it again, or train it again."
            ) from error
        self._reshaped = reshaped_offsets
        # Offsets take many matches to learn. Until they are learnt, a reel is better without them.
        self._nms_helps = bool(fitted.settings.get("nms_helps", self._recipe.nms))

    def propose(self, features: Features, part: int) -> list[Segment]:
        """The paper's choice, in whole frames of the features."""
        return decode(self._heads(features), part, nms=self._recipe.nms, reshaped=self._reshaped)

    def offers(self, parts: Sequence[Part]) -> list[Offer]:
        return [offer for number, part in enumerate(parts) for offer in self._offers(part, number)]

    def least_worth(self, best: float) -> float:
        return min(THRESHOLD, best)

    def _offers(self, part: Part, number: int) -> Iterator[Offer]:
        heads = self._heads(features_of(part, f"part {number + 1}"))
        cutter = Cutter(part.timeline)
        for proposal in (*decode(heads, number, nms=self._nms_helps), *_reserves(heads, number)):
            if span := _cut(proposal, part.timeline, cutter):
                yield Offer(span.start, span.end, number, proposal.score)

    def _heads(self, features: Features) -> Heads:
        width = self._network.projection.in_features
        if features.shape[1:] != (width,) or not len(features):
            raise InvalidArgumentError(
                f"The style reads {width} numbers for each frame, and these features have the "
                f"shape {features.shape}; give features of the kind that it was trained on."
            )
        heads = self._network.heads(features, self._recipe.chunk_frames)
        if np.isnan(heads.scores).any():
            raise InvalidArgumentError(
                "The features hold NaN or numbers too large to use; extract them again."
            )
        return heads


def _reserves(heads: Heads, part: int) -> list[Segment]:
    """Proposals from every frame, all below the threshold, for a reel with room to spare."""
    frames = np.arange(len(heads.scores))
    offsets = np.zeros((len(frames), 2), np.float32) if heads.offsets is None else heads.offsets
    least, most = (seconds * FRAME_RATE for seconds in _RESERVE_REACH_SECONDS)
    proposals = suppress(frames, heads.scores, offsets.clip(least, most), part)
    return [replace(p, score=min(p.score, _RESERVE_WORTH)) for p in proposals]


def _cut(span: Span, timeline: Timeline, cutter: Cutter) -> Span | None:
    """`span`, less any shot at either end that it only grazes."""
    first, last = (shot_index_at(timeline.shots, time) for time in (span.start, span.end))
    shown = [
        shot
        for shot in timeline.shots[first : last + 1]
        if cutter.clean(shot).overlap(span) >= SHORTEST_FRAGMENT_SECONDS
    ]
    if not shown:
        return None
    cut = Span(cutter.start_near(span.start, shown[0]), cutter.end_near(span.end, shown[-1]))
    return cut if cut.duration >= SHORTEST_FRAGMENT_SECONDS else None
