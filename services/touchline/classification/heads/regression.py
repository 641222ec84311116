"""The arithmetic of fitting: a readout that leans on a prior one, and a temperature."""

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import log_softmax

from touchline.classification.heads.linear import Doubles, Floats, Indices, Linear

_DECAY = 0.02
_DOUBT = 1.0  # the cost of trusting the prior more or less than fully
_SHARPNESS = (0.02, 20.0)


def fit_readout(features: Floats, truth: Indices, prior: Floats, scales: Floats) -> Linear:
    """Logistic regression in which every label counts alike, however many examples it has.

    The weights are `prior`, trusted as far as the examples bear it out, plus a small correction.
    `scales` is how freely each feature's weight may be corrected.
    """
    labels = prior.shape[1]
    centre = features.mean(axis=0)
    told, inputs = (features - centre) @ prior, (features - centre) * scales
    wanted, shares = np.eye(labels)[truth], _shares(truth)[:, None]

    def unpacked(flat: Doubles) -> tuple[float, Doubles, Doubles]:
        return flat[0], flat[1 : 1 + labels], flat[1 + labels :].reshape(-1, labels)

    def loss(flat: Doubles) -> tuple[float, Doubles]:
        trust, bias, correction = unpacked(flat)
        logs = log_softmax(trust * told + inputs @ correction + bias, axis=1)
        errors = shares * (np.exp(logs) - wanted)
        penalty = _DOUBT * (trust - 1) ** 2 + _DECAY * np.square(correction).sum()
        slopes = (
            (errors * told).sum() + _DOUBT * (trust - 1),
            errors.sum(axis=0),
            inputs.T @ errors + _DECAY * correction,
        )
        return penalty / 2 - (shares * wanted * logs).sum(), np.concatenate(slopes, axis=None)

    start = np.zeros(1 + labels + prior.size)
    trust, bias, correction = unpacked(minimize(loss, start, jac=True, method="L-BFGS-B").x)
    weight = trust * prior + scales[:, None] * correction
    return Linear(weight.astype(np.float32), (bias - centre @ weight).astype(np.float32))


def fit_sharpness(logits: Floats, truth: Indices) -> float:
    """The factor that turns logits of unseen examples into honest probabilities.

    As in Platt's scaling, the test is credited with one miss more than it had, or else a few
    examples that all came out right would promise certainty.
    """
    count = logits.shape[1]
    doubt = 1 / (len(truth) + 2)
    wanted = np.where(np.eye(count)[truth], 1 - doubt, doubt / (count - 1))
    wanted *= _shares(truth)[:, None]

    def loss(sharpness: float) -> float:
        return float(-(wanted * log_softmax(sharpness * logits, axis=1)).sum())

    return float(minimize_scalar(loss, bounds=_SHARPNESS, method="bounded").x)


def _shares(truth: Indices) -> Doubles:
    """A weight for each example, 1 on average."""
    counts = np.bincount(truth)
    return np.asarray(len(truth) / np.count_nonzero(counts) / counts[truth], np.float64)
