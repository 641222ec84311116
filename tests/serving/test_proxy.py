import subprocess
import sys

# In a process of its own, since `add_services` changes Ray and a logger for good.
ABANDON_TASKS = """
import asyncio
from unittest.mock import Mock
from ray.serve.exceptions import RequestCancelledError
from touchline.serving.proxy import add_services

async def fail(error):
    raise error

async def abandon(*errors):
    await asyncio.wait([asyncio.create_task(fail(error)) for error in errors])

add_services(Mock(), Mock())
asyncio.run(abandon(RequestCancelledError("a-request"), ValueError("a fault")))
"""


def test_a_dropped_stream_is_not_logged_but_a_fault_is():
    done = subprocess.run([sys.executable, "-c", ABANDON_TASKS], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "ValueError: a fault" in done.stderr
    assert "RequestCancelledError" not in done.stderr
