"""Which method answers which RPC."""

import inspect
from collections.abc import Callable
from typing import Any

from touchline.api.downloads import Downloads
from touchline.api.files import Files
from touchline.api.matches import Matches
from touchline.api.models import Models
from touchline.api.reels import Reels
from touchline.api.uploads import Uploads
from touchline.api.videos import Videos
from touchline.storage.library import Library

Routes = dict[str, Callable[[Any], Any]]

CHANGES_REFERENCES = frozenset(
    {
        "CreateMatch",
        "DeleteClassifier",
        "DeleteFile",
        "DeleteMatch",
        "DeleteStyle",
        "DeleteUpload",
        "DeleteVideo",
    }
)
"""These take locks, which reach one machine only, so a cluster sends them to the jobs' owner."""


def routes_of(*handlers: object) -> Routes:
    """Each public method is an RPC: `get_video` answers `GetVideo`."""
    return {
        name.title().replace("_", ""): method
        for handler in handlers
        for name, method in inspect.getmembers(handler, inspect.ismethod)
        if not name.startswith("_")
    }


def resource_routes(library: Library) -> Routes:
    """The RPCs that need the store and nothing else."""
    return routes_of(
        *(kind(library) for kind in (Downloads, Files, Matches, Models, Reels, Uploads, Videos))
    )
