"""Everything that is stored, and the key that each thing has."""

import io
import re
from contextlib import AbstractContextManager, suppress
from typing import TYPE_CHECKING, Any

from touchline.errors import DataLossError
from touchline.settings import Settings
from touchline.storage import codec
from touchline.storage.buckets import open_store
from touchline.storage.collection import Collection
from touchline.storage.locks import Locks
from touchline.storage.objects import MissingObjectError, StoredFile, put_bytes
from touchline.storage.records import JobRecord, MatchRecord, ReelRecord, UploadRecord, VideoRecord
from touchline.timeline import Timeline

if TYPE_CHECKING:
    from numpy.typing import NDArray

EMBEDDINGS_FORMAT = 1


class Library:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = open_store(settings)
        self.locks = Locks(settings.home / "locks")
        self.videos = Collection(self.store, "videos", VideoRecord)
        self.uploads = Collection(self.store, "uploads", UploadRecord)
        self.matches = Collection(self.store, "matches", MatchRecord)
        self.reels = Collection(self.store, "reels", ReelRecord)
        self.jobs = Collection(self.store, "operations", JobRecord)

    def changing_references(self) -> AbstractContextManager[None]:
        """Held to delete a resource or to start depending on one, so that the two never cross."""
        return self.locks.hold("references")

    def video_file(self, video: VideoRecord) -> StoredFile:
        key = self.videos.file_key(video.name, "content")
        return StoredFile(self.store, key, video.display_name)

    def reel_file(self, reel: str) -> StoredFile:
        return StoredFile(self.store, self.reels.file_key(reel, "reel.mp4"), reel)

    def has_content(self, video: VideoRecord) -> bool:
        return self.store.size(self.video_file(video).key) == video.content.size

    def has_timeline(self, video: str, version: str) -> bool:
        return self.store.size(self._analysis_key(video, version, "timeline.json")) is not None

    def timeline(self, video: str, version: str) -> Timeline | None:
        """A damaged timeline counts as none, since it can be made again."""
        with suppress(MissingObjectError, DataLossError):
            data = self.store.read(self._analysis_key(video, version, "timeline.json"))
            return codec.decode(Timeline, data, video)
        return None

    def save_analysis(
        self,
        video: str,
        version: str,
        timeline: Timeline,
        times: "NDArray[Any]",
        vectors: "NDArray[Any]",
    ) -> None:
        """The timeline goes last, so where there is one there are embeddings too."""
        import numpy as np  # reading a timeline must not wait for this import

        archive = io.BytesIO()
        np.savez(archive, format=EMBEDDINGS_FORMAT, times=times, vectors=vectors)
        files = {"embeddings.npz": archive.getvalue(), "timeline.json": codec.encode(timeline)}
        for file, data in files.items():
            put_bytes(self.store, self._analysis_key(video, version, file), data)

    def _analysis_key(self, video: str, version: str, file: str) -> str:
        folder = re.sub(r"[^\w.-]", "_", version)
        return self.videos.file_key(video, f"analysis/{folder}/{file}")
