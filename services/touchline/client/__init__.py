"""A typed Python client for a Touchline server.

    with Client("127.0.0.1:50051") as client:
        reel = client.highlights("match.mp4", length=180, output="reel.mp4")

A refusal is raised as the `touchline.errors` class for its status code.
"""

from touchline.client.client import Client

__all__ = ["Client"]
