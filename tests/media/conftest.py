from collections.abc import Callable
from functools import cache

import pytest

from tests.media.clips import Recipe, make_clip
from touchline.media.source import FileSource


@pytest.fixture(scope="session")
def clip(tmp_path_factory: pytest.TempPathFactory) -> Callable[[Recipe], FileSource]:
    """Makes each recipe's video once."""

    @cache
    def made(recipe: Recipe) -> FileSource:
        return make_clip(tmp_path_factory.mktemp("clip") / f"clip.{recipe.suffix}", recipe)

    return made
