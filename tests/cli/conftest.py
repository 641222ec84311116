import pytest

from tests.serving.servers import TOKEN


@pytest.fixture(params=["in process", "server"])
def where(request):
    """The variables that choose who does the work."""
    if request.param == "in process":
        return {}
    return {"TOUCHLINE_SERVER": request.getfixturevalue("server").address, "TOUCHLINE_TOKEN": TOKEN}
