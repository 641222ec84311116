import pytest

from tests.footage import TEST_DATA


@pytest.fixture(scope="session")
def golden():
    if not (folder := TEST_DATA / "benchmarks/soccerlens/golden").is_dir():
        pytest.skip("no SoccerLens: set TOUCHLINE_TEST_DATA to the folder that holds benchmarks/")
    return folder
