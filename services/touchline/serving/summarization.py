"""The `summarization` deployment: it chooses and renders reels."""

from touchline.api.work.editor import make_reel
from touchline.api.work.order import ReelOrder
from touchline.errors import TouchlineError
from touchline.serving.remote import outcome_in_thread
from touchline.settings import Settings
from touchline.storage.library import Library
from touchline.storage.records import ReelRecord
from touchline.work import Progress


class Summarization:
    def __init__(self, settings: Settings) -> None:
        self._library = Library(settings)

    async def make_reel(self, order: ReelOrder, progress: Progress) -> ReelRecord | TouchlineError:
        return await outcome_in_thread(make_reel, self._library, order, progress)
