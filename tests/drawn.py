"""Fixtures for the broadcast that the project draws for itself."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

from touchline.demo.match import draw_match
from touchline.timeline import Timeline


class DrawnMatch(NamedTuple):
    path: Path
    truth: Timeline


@pytest.fixture(scope="session")
def drawn_variant(tmp_path_factory: pytest.TempPathFactory) -> Callable[..., DrawnMatch]:
    """Takes the options of `draw_match`, such as `wipes=False`, and draws each set of them once."""

    @cache
    def draw(options: frozenset[tuple[str, object]]) -> DrawnMatch:
        path = tmp_path_factory.mktemp("drawn") / "match.mp4"
        return DrawnMatch(path, draw_match(path, **dict(options)))

    return lambda **options: draw(frozenset(options.items()))


@pytest.fixture(scope="session")
def drawn_match(drawn_variant: Callable[..., DrawnMatch]) -> DrawnMatch:
    """A near miss with one replay, then a goal with two. Tests share it, so leave it as it is."""
    return drawn_variant()
