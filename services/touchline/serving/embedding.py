"""The `embedding` deployment, and the encoder that calls it."""

from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray
from ray import serve
from ray.serve.handle import DeploymentHandle

from touchline.embedding.catalog import Encoders
from touchline.errors import TouchlineError
from touchline.serving.remote import ask, outcome_in_thread
from touchline.settings import Settings

Pictures = NDArray[np.uint8]
Vectors = NDArray[np.float32]
Request = tuple[str, Pictures]
"""An encoder's name, and what it is to embed."""


class Embedding:
    def __init__(self, settings: Settings) -> None:
        self._encoders = Encoders(settings.encoder_folder, settings.dinov2_folder)

    async def warm_up(self, name: str) -> None:
        self._encoders(name).warm_up()

    @serve.batch(max_batch_size=4, batch_wait_timeout_s=0.005)
    async def embed(self, requests: list[Request]) -> list[Vectors | TouchlineError]:
        outcome = await outcome_in_thread(self._embed_together, requests)
        return [outcome] * len(requests) if isinstance(outcome, TouchlineError) else [*outcome]

    def _embed_together(self, requests: list[Request]) -> list[Vectors]:
        answers = []
        for (name, _), group in groupby(requests, key=lambda one: (one[0], one[1].shape[1:])):
            alike = [pictures for _, pictures in group]
            vectors = self._encoders(name).embed(np.concatenate(alike))
            answers += np.split(vectors, list(accumulate(map(len, alike[:-1]))))
        return answers


@dataclass(frozen=True)
class RemoteEncoder:
    embedding: DeploymentHandle[Any]
    name: str

    def warm_up(self) -> None:
        ask(self.embedding, "warm_up", self.name)

    def embed(self, pictures: Pictures) -> Vectors:
        vectors: Vectors = ask(self.embedding, "embed", (self.name, pictures))
        return vectors
