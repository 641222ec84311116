"""What is stored about each resource. Times of day are seconds since the epoch."""

import hashlib
from dataclasses import dataclass

from touchline.timeline import KickOff, Reel

UNFINISHED = "unfinished"
"""The tag of a job that has yet to end."""


def asset_tag(asset_id: str) -> str:
    return f"asset:{asset_id}"


def operation_name(request_id: str) -> str:
    """Follows from the id, so that a repeated request finds the first one's record."""
    return f"operations/{hashlib.sha256(request_id.encode()).hexdigest()[:32]}"


@dataclass(frozen=True)
class Record:
    name: str
    created: float

    @property
    def tags(self) -> tuple[str, ...]:
        """What it can be found by, such as the names of the resources that it depends on."""
        return ()


@dataclass(frozen=True)
class Content:
    size: int
    sha256: str

    @property
    def video_name(self) -> str:
        return f"videos/{self.sha256}"

    @property
    def file_name(self) -> str:
        return f"files/{self.sha256}"

    @property
    def upload_name(self) -> str:
        """Follows from the content alone, so a client needs no state of its own to resume."""
        return f"uploads/{self.sha256}-{self.size}"


@dataclass(frozen=True)
class VideoRecord(Record):
    display_name: str
    content: Content
    duration: float
    frame_rate: float
    width: int
    height: int
    has_sound: bool


@dataclass(frozen=True)
class FileRecord(Record):
    display_name: str
    content: Content


@dataclass(frozen=True)
class TrainedRecord(Record):
    job_id: str
    """By which a job that starts again knows its own work."""
    content: Content
    metrics: dict[str, float]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class StyleRecord(TrainedRecord):
    model: str
    encoder: str
    matches: tuple[str, ...]


@dataclass(frozen=True)
class LabelScore:
    label: str
    right: int
    examples: int


@dataclass(frozen=True)
class ClassifierRecord(TrainedRecord):
    labels: tuple[LabelScore, ...]


@dataclass(frozen=True)
class UploadRecord(Record):
    display_name: str
    content: Content
    chunk_size: int


@dataclass(frozen=True)
class MatchRecord(Record):
    display_name: str
    parts: tuple[str, ...]
    asset_id: str
    feed: tuple[str, ...] = ()
    kick_offs: tuple[KickOff, ...] = ()

    @property
    def tags(self) -> tuple[str, ...]:
        uses = (*self.parts, *self.feed)
        return (*uses, asset_tag(self.asset_id)) if self.asset_id else uses


@dataclass(frozen=True)
class ReelRecord(Record):
    reel: Reel
    parts: tuple[str, ...]
    length: float | None
    match: str = ""
    content: Content | None = None
    output_uri: str = ""
    style: str = "default"

    @property
    def tags(self) -> tuple[str, ...]:
        return (self.match,) if self.match else ()


@dataclass(frozen=True)
class JobRecord(Record):
    method: str
    request: str
    """The request message, as JSON."""
    request_id: str = ""
    resources: tuple[str, ...] = ()
    tries: int = 0
    cancel_requested: bool = False
    ended: float | None = None
    response: str = ""
    """The response message, as JSON, if it ended well."""
    error_code: str = ""
    error_message: str = ""

    @property
    def tags(self) -> tuple[str, ...]:
        return (UNFINISHED, *self.resources) if self.ended is None else ()
