"""What a request may hold. Each limit is checked before any long work starts."""

from touchline.errors import InvalidArgumentError

MAX_VIDEO_BYTES = 256 * 1024**3
MAX_FILE_BYTES = 2 * 1024**3
MAX_ARCHIVE_BYTES = 512 * 1024**2
MAX_FOLDER_FILES = 20_000
MAX_FEED_FILES = 4
UPLOAD_CHUNK_BYTES = 8 * 1024**2
DOWNLOAD_CHUNK_BYTES = 3 * 1024**2  # under the 4 MiB that a gRPC client accepts by default
MAX_MESSAGE_BYTES = 16 * 1024**2
MAX_OPEN_UPLOADS = 100
UPLOAD_LIFE_SECONDS = 24 * 3600
MAX_UNFINISHED_JOBS = 1000
MAX_TRIES = 3
OPERATION_LIFE_SECONDS = 30 * 24 * 3600
MAX_CLIPS = 1000
MAX_PARTS = 32
MAX_NAME_CHARACTERS = 255
MAX_REQUEST_ID_CHARACTERS = 128
DEFAULT_PAGE_SIZE = 50
MAX_PAGE_SIZE = 200


def check_part_count(count: int) -> None:
    if not 1 <= count <= MAX_PARTS:
        raise InvalidArgumentError(f"The match has {count} parts; give from 1 to {MAX_PARTS}.")


def check_video_size(name: str, size: int) -> None:
    if size <= 0:
        raise InvalidArgumentError(f"{name} is empty; give a video file.")
    if size > MAX_VIDEO_BYTES:
        raise InvalidArgumentError(
            f"{name} has {size} bytes and the limit is {MAX_VIDEO_BYTES // 1024**3} GiB; "
            "split it into parts."
        )


def check_file_size(name: str, size: int) -> None:
    if not 0 < size <= MAX_FILE_BYTES:
        fault = f"over the limit of {MAX_FILE_BYTES // 1024**3} GiB" if size > 0 else "empty"
        raise InvalidArgumentError(f"{name} is {fault}; check that it is the right file.")


def check_text(field: str, text: str, limit: int = MAX_NAME_CHARACTERS) -> None:
    if len(text) > limit:
        raise InvalidArgumentError(
            f"{field} has {len(text)} characters and the limit is {limit}; shorten it."
        )
