"""The authors' checkpoint layout with seeded weights, and their network in plain arithmetic."""

import io

import numpy as np
import torch
from scipy.special import expit, softmax


def state_dict(features=24, width=32, feed_forward=48, layers=2, offsets=True):
    random, state = np.random.default_rng(0), {}

    def add(prefix, *shape):
        weight = random.normal(0, shape[-1] ** -0.5, shape) + (len(shape) == 1)
        state[f"{prefix}weight"], state[f"{prefix}bias"] = weight, random.normal(0, 0.1, shape[0])

    if features != width:
        add("dim_reduction.", width, features)
    state["encoder.pos_encoder.inv_freq"] = 1 / 10_000 ** (np.arange(0, width, 2) / width)
    for number in range(layers):
        layer = f"encoder.encoder.layers.{number}"
        add(f"{layer}.self_attn.in_proj_", 3 * width, width)
        add(f"{layer}.self_attn.out_proj.", width, width)
        add(f"{layer}.linear1.", feed_forward, width)
        add(f"{layer}.linear2.", width, feed_forward)
        add(f"{layer}.norm1.", width)
        add(f"{layer}.norm2.", width)
    add("encoder.encoder.norm.", width)
    add("head.layer_norm.", width)
    add("head.fc.0.", width, width)
    add("head.fc.3.", width)
    add("head.cls.", 1, width)
    if offsets:
        add("head.loc.", 2, width)
        state["head.loc.bias"] += 4
    return {key: torch.tensor(value, dtype=torch.float32) for key, value in state.items()}


def saved(content):
    torch.save(content, stream := io.BytesIO())
    return stream.getvalue()


def outputs(state, features):
    """Scores and offsets for a video, read in windows of 120 frames."""
    weights = {key: value.double().numpy() for key, value in state.items()}
    rows = np.minimum(np.arange(-(-len(features) // 120) * 120), len(features) - 1)
    windows = [_window(weights, features[window]) for window in rows.reshape(-1, 120)]
    return tuple(np.concatenate(head)[: len(features)] for head in zip(*windows, strict=True))


def _window(weights, x):
    def linear(prefix, x):
        return x @ weights[f"{prefix}weight"].T + weights[f"{prefix}bias"]

    def norm(prefix, x):
        x = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-5)
        return x * weights[f"{prefix}weight"] + weights[f"{prefix}bias"]

    def attend(layer, x):
        q, k, v = (np.hsplit(m, 8) for m in np.hsplit(linear(f"{layer}.in_proj_", x), 3))
        heads = [softmax(q[h] @ k[h].T / q[h].shape[1] ** 0.5, axis=1) @ v[h] for h in range(8)]
        return linear(f"{layer}.out_proj.", np.hstack(heads))

    x = linear("dim_reduction.", x) if "dim_reduction.weight" in weights else x.astype(float)
    angles = np.outer(np.arange(120), weights["encoder.pos_encoder.inv_freq"])
    x[:, 0::2] += np.sin(angles)
    x[:, 1::2] += np.cos(angles)
    for layer in (key.removesuffix(".norm1.bias") for key in weights if "norm1.bias" in key):
        x = norm(f"{layer}.norm1.", x + attend(f"{layer}.self_attn", x))
        hidden = linear(f"{layer}.linear1.", x).clip(0)
        x = norm(f"{layer}.norm2.", x + linear(f"{layer}.linear2.", hidden))
    x = norm("head.layer_norm.", norm("encoder.encoder.norm.", x))
    x = norm("head.fc.3.", linear("head.fc.0.", x).clip(0))
    return expit(linear("head.cls.", x)[:, 0]), linear("head.loc.", x)


def proposals(scores, offsets):
    """The paper's key shot selection, done the slow way: first frame, last frame and score."""
    left = [
        (round(frame - float(back)), round(frame + float(on)), score)
        for frame, (score, (back, on)) in enumerate(zip(scores, offsets, strict=True))
        if score > 0.5
    ]
    left, kept = [(a, b, s) for a, b, s in left if b > a and b >= 0 and a < len(scores)], []
    while left:
        kept.append(best := max(left, key=lambda shot: shot[2]))
        left = [shot for shot in left if min(shot[1], best[1]) <= max(shot[0], best[0])]
    return [(max(first, 0), min(last, len(scores) - 1), s) for first, last, s in sorted(kept)]
