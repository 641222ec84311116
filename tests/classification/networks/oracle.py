"""Algorithm 1 of the SoccerLens paper, line by line, on models written as plainly as can be.

It shares no code with the product, and reads the weights by their published names. Like the
authors' code, it keeps every attention map and its gradient, and backpropagates to the weights too.
"""

from dataclasses import dataclass

import torch
from torch.nn import functional


@dataclass(frozen=True)
class Layout:
    heads: int
    classifier_heads: int
    pixels: int
    embeddings: str
    temporal_embedding: str
    blocks: str
    final_norm: str
    pooling: str


MATCHVISION = Layout(
    heads=12,
    classifier_heads=8,
    pixels=224,
    embeddings="siglip_model.vision_model_embedding",
    temporal_embedding="siglip_model.temporal_positional_embedding",
    blocks="siglip_model.timesformer.resblocks",
    final_norm="siglip_model.post_layernorm",
    pooling="siglip_model.head",
)
SOCCERMASTER = Layout(
    heads=16,
    classifier_heads=16,
    pixels=512,
    embeddings="vision_model_embedding",
    temporal_embedding="temporal_embedding",
    blocks="encoder_blocks",
    final_norm="post_norm",
    pooling="head",
)


class Model:
    def __init__(self, state, layout):
        self.layout = layout
        self.weights = {k.removeprefix("module."): torch.nn.Parameter(v) for k, v in state.items()}

    def __call__(self, pictures):
        self.spatial, self.temporal, self.pool, self.head = [], [], [], []
        layout = self.layout
        x = torch.tensor(pictures).permute(0, 3, 1, 2) / 127.5 - 1
        x = functional.interpolate(x, layout.pixels, mode="bilinear", align_corners=False)
        x = functional.conv2d(x, *self.pair(f"{layout.embeddings}.patch_embedding"), stride=16)
        x = x.flatten(2).mT + self.weights[f"{layout.embeddings}.position_embedding.weight"]
        for layer in range(sum(key.endswith("layer_norm1.bias") for key in self.weights)):
            block = f"{layout.blocks}.{layer}"
            if f"{block}.temporal_alpha_attn" in self.weights:
                if not self.temporal:
                    x = x + self.weights[layout.temporal_embedding][0, :, None]
                x = self.over_time(block, x)
            x = self.over_space(f"{block}.encoder", x)
        return self.classify(self.pooled(self.norm(layout.final_norm, x, 1e-6)))

    def over_time(self, block, x):
        y = self.norm(f"{block}.temporal_norm1", x.transpose(0, 1))
        y = self.attention(f"{block}.temporal_attn", y, y, self.layout.heads, self.temporal)
        y = self.linear(f"{block}.temporal_fc", y).transpose(0, 1)
        return x + self.weights[f"{block}.temporal_alpha_attn"].tanh() * y

    def over_space(self, layer, x):
        y = self.norm(f"{layer}.layer_norm1", x, 1e-6)
        x = x + self.attention(f"{layer}.self_attn", y, y, self.layout.heads, self.spatial)
        return x + self.mlp(f"{layer}.mlp", self.norm(f"{layer}.layer_norm2", x, 1e-6))

    def pooled(self, x):
        name = self.layout.pooling
        probe = self.weights[f"{name}.probe"].repeat(len(x), 1, 1)
        x = self.attention(f"{name}.attention", probe, x, self.layout.heads, self.pool)
        return (x + self.mlp(f"{name}.mlp", self.norm(f"{name}.layernorm", x, 1e-6)))[:, 0]

    def classify(self, x):
        x = self.norm("classifier_ln1", x)[None]
        for layer in ("transformer_encoder.layers.0", "transformer_encoder.layers.1"):
            y = self.attention(f"{layer}.self_attn", x, x, self.layout.classifier_heads, self.head)
            x = self.norm(f"{layer}.norm1", x + y)
            y = self.linear(f"{layer}.linear2", self.linear(f"{layer}.linear1", x).relu())
            x = self.norm(f"{layer}.norm2", x + y)
        return self.linear("classifier", self.norm("classifier_ln2", x[0].mean(0)))

    def attention(self, name, asking, asked, heads, saved):
        if f"{name}.in_proj_weight" in self.weights:
            packed = (self.weights[f"{name}.in_proj_{part}"] for part in ("weight", "bias"))
            projections = zip(*(tensor.chunk(3) for tensor in packed), strict=True)
        else:
            projections = (self.pair(f"{name}.{letter}_proj") for letter in "qkv")
        q, k, v = (
            functional.linear(x, *projection).unflatten(2, (heads, -1)).transpose(1, 2)
            for x, projection in zip((asking, asked, asked), projections, strict=True)
        )
        attention = torch.softmax(q @ k.mT / q.shape[-1] ** 0.5, dim=-1)
        attention.retain_grad()
        saved.append(attention)
        return self.linear(f"{name}.out_proj", (attention @ v).transpose(1, 2).flatten(2))

    def mlp(self, name, x):
        hidden = functional.gelu(self.linear(f"{name}.fc1", x), approximate="tanh")
        return self.linear(f"{name}.fc2", hidden)

    def linear(self, name, x):
        return functional.linear(x, *self.pair(name))

    def norm(self, name, x, epsilon=1e-5):
        return functional.layer_norm(x, x.shape[-1:], *self.pair(name), epsilon)

    def pair(self, name):
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]


def chefer_t(model, pictures, target):
    """The logits, Chefer's maps, and the weights that Chefer-T multiplies them by."""
    logits = model(pictures)
    logits[target].backward()
    frames, _, patches, _ = model.spatial[0].shape

    def equation_4(attention, index):
        return (attention.grad[index] * attention.detach()[index]).relu().mean(0)

    maps = []
    for t in range(frames):
        relevance = torch.eye(patches)
        for attention in model.spatial:
            relevance = relevance + equation_4(attention, t) @ relevance
        heat = equation_4(model.pool[0], t) @ relevance
        maps.append(((heat - heat.min()) / (heat.max() - heat.min())).view(-1, int(patches**0.5)))

    temporal = [torch.eye(frames) for _ in range(patches)]
    for attention in model.temporal:
        for p in range(patches):
            temporal[p] = temporal[p] + equation_4(attention, p) @ temporal[p]
    for attention in model.head:
        for p in range(patches):
            temporal[p] = temporal[p] + equation_4(attention, 0) @ temporal[p]
    weights = torch.stack(temporal).mean((0, 1))
    return logits.detach().numpy(), torch.stack(maps).numpy(), (weights / weights.max()).numpy()
