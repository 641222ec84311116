"""The store that the settings choose, and the other buckets that the operator allows."""

from typing import TYPE_CHECKING

from touchline.errors import AlreadyExistsError, InvalidArgumentError, PermissionDeniedError
from touchline.settings import Settings
from touchline.storage.folder import FolderStore
from touchline.storage.objects import ObjectStore, Readable, StoredFile

if TYPE_CHECKING:
    from touchline.storage.s3 import S3Store

_MAX_URI_BYTES = 1024


def open_store(settings: Settings) -> ObjectStore:
    if not settings.store:
        return FolderStore(settings.home / "store")
    store = _s3_store(settings, settings.store)
    store.create_bucket()
    return store


def object_to_import(settings: Settings, uri: str) -> StoredFile:
    store, key = _allowed(settings, uri, settings.import_prefixes, "TOUCHLINE_IMPORT_PREFIXES")
    return StoredFile(store, key, key)


def is_taken(settings: Settings, uri: str) -> bool:
    """Whether there is an object where a reel would be delivered."""
    store, key = _destination(settings, uri)
    return store.size(key) is not None


def deliver(settings: Settings, uri: str, stream: Readable, size: int, *, reel: str) -> None:
    """Replaces nothing but an earlier try at the same reel, which it knows by the metadata."""
    store, key = _destination(settings, uri)
    if store.writer(key) not in (None, reel):
        raise AlreadyExistsError(
            f"{uri} appeared while the reel was being made, and is unchanged; choose another key."
        )
    store.put(key, stream, size, writer=reel)


def _destination(settings: Settings, uri: str) -> tuple["S3Store", str]:
    return _allowed(settings, uri, settings.output_prefixes, "TOUCHLINE_OUTPUT_PREFIXES")


def _allowed(
    settings: Settings, uri: str, prefixes: tuple[str, ...], variable: str
) -> tuple["S3Store", str]:
    scheme, _, location = uri.partition("://")
    parts = location.replace("\\", "/").split("/")  # some services take a backslash for a slash
    if (
        scheme != "s3"
        or len(parts) < 2
        or len(uri.encode()) > _MAX_URI_BYTES
        or not uri.isprintable()
        or any(part.strip() in ("", ".", "..") for part in parts)
    ):
        raise InvalidArgumentError(
            f"An object is named as s3://bucket/key, in at most {_MAX_URI_BYTES} bytes and with "
            "no empty or dot segments; correct the URI."
        )
    in_own_store = settings.store and uri.startswith(settings.store)
    if in_own_store or not uri.startswith(prefixes):
        raise PermissionDeniedError(
            f"{uri} is not under a prefix that this server may use; ask its operator, who sets "
            f"{variable}."
        )
    folder, _, file_name = uri.rpartition("/")
    return _s3_store(settings, folder + "/"), file_name


def _s3_store(settings: Settings, prefix_uri: str) -> "S3Store":
    from touchline.storage.s3 import S3Store  # minio is slow to import

    bucket, _, prefix = prefix_uri.removeprefix("s3://").partition("/")
    return S3Store(settings, bucket, prefix)
