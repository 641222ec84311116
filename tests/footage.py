"""Real footage, which is not ours to ship and so may be absent."""

import os
from pathlib import Path

import pytest

TEST_DATA = Path(os.environ.get("TOUCHLINE_TEST_DATA", Path(__file__).parents[2] / "shared"))


@pytest.fixture(scope="session")
def footage():
    if not (TEST_DATA / "footage").is_dir():
        pytest.skip("no real footage: set TOUCHLINE_TEST_DATA to the folder that holds it")
    return TEST_DATA / "footage"
