import pytest

from tests.footage import TEST_DATA
from touchline.storage.local_folder import local_folder


@pytest.fixture(scope="session")
def soccerhigh():
    if not (path := TEST_DATA / "benchmarks" / "soccerhigh").is_dir():
        pytest.skip("no SoccerHigh: set TOUCHLINE_TEST_DATA to the folder that holds benchmarks/")
    return local_folder(path)
