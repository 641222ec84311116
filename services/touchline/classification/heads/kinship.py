"""Which of the default's labels a user's label stands for."""

from collections.abc import Sequence

import numpy as np

from touchline.classification.heads.head import Head
from touchline.classification.heads.linear import Floats

_EVERYDAY_NAMES = {
    "card": ("yellow card", "second yellow card", "red card"),
    "booking": ("yellow card",),
    "celebration": ("goal",),
    "cornerkick": ("corner",),
    "foul": ("foul with no card", "foul lead to penalty"),
    "goalkick": ("ball out of play",),
    "kickoff": ("start of half game",),
    "openplay": ("ball possession",),
    "penaltykick": ("penalty",),
    "save": ("saved by goal-keeper",),
    "shot": ("shot off target", "saved by goal-keeper"),
    "sub": ("substitution",),
    "tackle": ("foul with no card",),
}


def kin(label: str, known: Sequence[str]) -> tuple[str, ...]:
    """Whatever its case, whatever joins its words, and in the plural too."""
    names = _EVERYDAY_NAMES | {_letters(name): (name,) for name in known}
    typed = _letters(label)
    return names.get(typed) or names.get(typed.removesuffix("s"), ())


def prior_weight(default: Head, labels: Sequence[str]) -> Floats:
    """A readout's weights for `labels` before any example is seen. A new label's are average."""
    columns = [
        [default.labels.index(name) for name in kin(label, default.labels) or default.labels]
        for label in labels
    ]
    return np.column_stack([default.readout.weight[:, own].mean(axis=1) for own in columns])


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
