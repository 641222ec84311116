"""The deployments, and how they are wired together."""

import os
from typing import Any

from ray import serve

from touchline.serving.analysis import Analysis
from touchline.serving.classification import BATCH_CLIPS, Classification
from touchline.serving.embedding import Embedding
from touchline.serving.ingress import Ingress
from touchline.serving.jobs import Jobs
from touchline.serving.summarization import Summarization
from touchline.settings import Settings

NAME = "touchline"


def build(settings: Settings) -> serve.Application:
    # Ray gives a worker as many threads as it has reserved cores, unless this is set.
    all_cores = {"env_vars": {"OMP_NUM_THREADS": str(os.cpu_count())}}
    steps = settings.running_jobs
    embedding = _deployment(Embedding, 2 * steps, runtime_env=all_cores).bind(settings)
    analysis = _deployment(Analysis, steps).bind(settings, embedding)
    summarization = _deployment(Summarization, steps, runtime_env=all_cores).bind(
        settings, embedding
    )
    classification = _deployment(
        Classification, max(steps, BATCH_CLIPS), runtime_env=all_cores
    ).bind(settings, embedding)
    jobs = _deployment(Jobs, 1000).bind(settings, analysis, summarization, classification)
    application: serve.Application = _deployment(Ingress, 1000).bind(settings, jobs)
    return application


def _deployment(kind: type, requests_at_once: int, **actor_options: Any) -> Any:
    """No deployment reserves a core, which leaves them all to the tasks that decode video."""
    return serve.deployment(
        name=kind.__name__.lower(),
        max_ongoing_requests=requests_at_once,
        ray_actor_options={"num_cpus": 0, **actor_options},
    )(kind)
