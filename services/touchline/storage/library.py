"""Everything that is stored, and the key that each thing has."""

import io
import re
from contextlib import AbstractContextManager, suppress
from typing import TYPE_CHECKING, Any

from touchline.errors import DataLossError, FailedPreconditionError
from touchline.settings import Settings
from touchline.storage import codec
from touchline.storage.buckets import open_store
from touchline.storage.collection import Collection, check_id
from touchline.storage.locks import Locks
from touchline.storage.objects import MissingObjectError, StoredFile, put_bytes
from touchline.storage.records import (
    ClassifierRecord,
    Content,
    FileRecord,
    JobRecord,
    MatchRecord,
    ReelRecord,
    StyleRecord,
    UploadRecord,
    VideoRecord,
)
from touchline.timeline import Timeline

if TYPE_CHECKING:
    from numpy.typing import NDArray

EMBEDDINGS_FORMAT = 1
FEATURES_FORMAT = 1


class Library:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = open_store(settings)
        self.locks = Locks(settings.home / "locks")
        self.videos = Collection(self.store, "videos", VideoRecord)
        self.files = Collection(self.store, "files", FileRecord)
        self.styles = Collection(self.store, "styles", StyleRecord)
        self.classifiers = Collection(self.store, "classifiers", ClassifierRecord)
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

    def plain_file(self, file: FileRecord) -> StoredFile:
        return StoredFile(self.store, self.files.file_key(file.name, "content"), file.display_name)

    def weights_file(self, records: Collection[Any], name: str) -> StoredFile:
        return StoredFile(self.store, records.file_key(name, "weights.safetensors"), name)

    def content_of(self, name: str) -> tuple[StoredFile, Content]:
        """Of any resource that has bytes."""
        match name.partition("/")[0]:
            case "videos":
                video = self.videos.get(name)
                if not self.has_content(video):
                    raise FailedPreconditionError(
                        f"The content of {video.display_name} is not stored here; upload it first."
                    )
                return self.video_file(video), video.content
            case "files":
                file = self.files.get(name)
                return self.plain_file(file), file.content
            case "styles" | "classifiers" as kind:
                records = self.styles if kind == "styles" else self.classifiers
                return self.weights_file(records, name), records.get(name).content
        if (content := self.reels.get(name).content) is None:
            raise FailedPreconditionError(
                f"{name} has no file; only a reel that has segments and was created with "
                "`render` has one."
            )
        return self.reel_file(name), content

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

    def features(self, video: str, encoder: str) -> "NDArray[Any] | None":
        """Damaged features count as none, since they can be made again."""
        import numpy as np

        with suppress(MissingObjectError, EOFError, ValueError):
            data = self.store.read(self._features_key(video, encoder))
            return np.asarray(np.load(io.BytesIO(data)))
        return None

    def save_features(self, video: str, encoder: str, features: "NDArray[Any]") -> None:
        import numpy as np

        np.save(data := io.BytesIO(), features)
        put_bytes(self.store, self._features_key(video, encoder), data.getvalue())

    def _features_key(self, video: str, encoder: str) -> str:
        check_id("an encoder", encoder)
        return self.videos.file_key(video, f"features/{FEATURES_FORMAT}/{encoder}.npy")

    def _analysis_key(self, video: str, version: str, file: str) -> str:
        folder = re.sub(r"[^\w.-]", "_", version)
        return self.videos.file_key(video, f"analysis/{folder}/{file}")
