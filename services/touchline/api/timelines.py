"""Reading a video's timeline, and making sure that there is one."""

from collections.abc import Callable

from touchline.analysis.version import ANALYSIS_VERSION
from touchline.errors import FailedPreconditionError
from touchline.storage.library import Library
from touchline.timeline import Timeline
from touchline.work import Progress


def stored_timeline(library: Library, video: str) -> Timeline:
    if timeline := library.timeline(video, ANALYSIS_VERSION):
        return timeline
    raise FailedPreconditionError(f"{video} has not been analysed; call AnalyzeVideo first.")


def analyze_once(
    library: Library, video: str, analyze: Callable[[], object], progress: Progress
) -> Timeline:
    """Call `analyze` to store a timeline, unless there is one or another caller is making it."""
    if timeline := library.timeline(video, ANALYSIS_VERSION):
        return timeline
    with library.locks.hold(video, lambda: progress("waiting for the same video", 0)):
        if not library.timeline(video, ANALYSIS_VERSION):
            analyze()
        return stored_timeline(library, video)
